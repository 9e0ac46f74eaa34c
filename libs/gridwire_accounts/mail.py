"""Mail to an account's owner."""

from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

import aiosmtplib

from gridwire_accounts.errors import MailFailed
from gridwire_core.settings import Settings

_TIMEOUT_SECONDS = 10


async def send_mail(settings: Settings, to: str, subject: str, text: str) -> None:
    server, message = urlsplit(settings.required("smtp_url")), EmailMessage()
    domain = settings.mail_from.partition("@")[2]
    message["From"], message["To"], message["Subject"] = settings.mail_from, to, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=domain)
    message.set_content(text)
    is_tls = server.scheme == "smtps"
    try:
        await aiosmtplib.send(
            message,
            recipients=[to],
            hostname=server.hostname,
            port=server.port,
            local_hostname=domain,
            username=unquote(server.username or "") or None,
            password=unquote(server.password or "") or None,
            use_tls=is_tls,
            # A password never travels in the clear. Without one, STARTTLS is used where it is offered.
            start_tls=True if server.username and not is_tls else None,
            timeout=_TIMEOUT_SECONDS,
        )
    except (aiosmtplib.SMTPException, OSError, ValueError) as error:
        # The server's own words may repeat the address.
        raise MailFailed(f"The mail server did not take the message ({type(error).__name__}).") from None
