-- name: due
select webhook_id, url, switched_off, email
from accounts.webhooks left join accounts.accounts using (account_id) where notice_due;

-- name: sent
update accounts.webhooks set notice_due = false where webhook_id = $1;
