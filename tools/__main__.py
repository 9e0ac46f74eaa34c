"""Write every generated file, unless that would break a promise."""

import sys

from tools import promises
from tools.generated import ROOT, generated_files

if broken := promises.broken(ROOT):
    sys.exit("Released programs rely on these, and they are gone or changed:\n" + "\n".join(broken))
for name, text in generated_files().items():
    (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / name).write_text(text, encoding="utf-8")
