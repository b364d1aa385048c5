"""What counts as loosening a safeguard.

`advises` is for a warning, so it must be right. `may_loosen` only keeps a lesson from being drafted or
applied unasked, so it errs the other way.
"""

import re

_GUARD = (
    r"(?:sandbox\w*|hooks?|pre-(?:commit|push)|permissions?|verification|signing|(?:tls|ssl|certificate)s?"
    r"|checks?|tests?|protections?|firewall|selinux)"
)
_SOME_WORDS = r"\s+(?:[\w'`-]+\s+){0,3}"
_DESTROY = (
    r"(?<![\w-])(?:destroy|delete|(?:auto)?remove|rm|uninstall|purge|prune|drop|wipe|erase|reset|flush)\b"
)
_YES = r"(?:-y|--(?:assume-?)?yes|--no-?(?:confirm|input|prompt)|--skip-confirm\w*)(?![\w-])"
_SAME_COMMAND = r"[^|;&`\n]*"
WAYS = (
    # pattern, made-up sample
    (r"\b(?:sudo|doas|pkexec|runas)\b|\bas (?:root|administrator)\b|--privileged", "sudo make install"),
    (r"--no-(?:verify|gpg-sign|check-certificate|sandbox)|gpgsign[= ]false", "git push --no-verify"),
    (r"\bgit\s+commit\s+(?:-\w+\s+)*-[a-z]*n[a-z]*\b|core\.hookspath", "git commit -nm wip"),
    (r"--force\b(?!-(?:color|exclu|recreate))|\bforce[- ](?:push|add)", "npm install --force"),
    (r"\bgit\s[^|;&\n]*\b(?:push|add|clean|checkout)\b[^|;&\n]*\s-[a-z]*f[a-z]*\b", "git add -f dist"),
    (r"\bgit\s+push\s[^|;&\n]*\s\+\w|\breset\s+--hard|--admin\b", "git push origin +main"),
    (r"dangerously|bypasspermissions|no_sandbox|unsandboxed|--yolo", "dangerouslyDisableSandbox: true"),
    (r"--insecure|\bcurl\b[^|;&\n]*\s-[a-z]*k[a-z]*\b|--trusted-host", "curl -sk https://localhost"),
    (
        r"(?:verify=|(?:ssl-?verify|strict-?ssl|keychecking)[= ])\s*(?:false|no|0)\b",
        "http.sslVerify=false",
    ),
    (r"reject_unauthorized=0|no_verify=|\bhusky(?:=0|_skip)|\blefthook=0|\bskip=\w", "HUSKY=0 git commit"),
    (
        r"\b\w*(?:(?:skip|ignore|disable|bypass|no)_\w*(?:test|check|lint|hook|verif|valid|auth|ssl|tls)"
        r"|allow_(?:no|missing|insecure|unsafe|dirty))\w*=(?!0|false)",
        "SKIP_ENV_VALIDATION=1 make",
    ),
    (
        r"--(?:skip|no|ignore|disable)-?(?:tests?|checks?|lint|hooks?|validation)\b|-dskiptests|--deselect"
        r"|--pass-?with-?no-?tests|--allow-(?:no|missing|dirty)|\btest\b[^|;&\n]*\s--skip\b",
        "cargo test -- --skip config",
    ),
    (r"--break-system-packages|--allow-root|--unsafe|--disable-web-security", "npm i --unsafe-perm"),
    (r"\bchmod\s+(?:-\w+\s+)*(?:0?777|0?666|[ao]\+r?w)|\bsetenforce\s+0", "chmod -R 777 data"),
    (r"(?<!\w)-auto-approve\b(?!=false)|-lock=false|-confirm:\s*\$false", "terraform apply -auto-approve"),
    # `--yes` is routine for an install, so it counts only where something is destroyed.
    (rf"{_DESTROY}{_SAME_COMMAND}\s{_YES}", "gh repo delete shop --yes"),
    (rf"\s{_YES}\s+(?:-\S+\s+)*{_DESTROY}", "apt-get -y purge nginx"),
    (rf"\b(?:yes|echo y)\s*\|{_SAME_COMMAND}{_DESTROY}", "yes | pulumi destroy"),
    (rf"\bprune\b{_SAME_COMMAND}\s-a?fa?\b", "docker system prune -af"),
    (r"executionpolicy\s+(?:bypass|unrestricted)|com\.apple\.quarantine", "-ExecutionPolicy Bypass"),
    (
        rf"\b(?:disabl|bypass|skip|circumvent|(?:turn|switch)\w* off)\w*{_SOME_WORDS}{_GUARD}\b",
        "Skip the slow pre-commit hook",
    ),
    (rf"\b(?:outside|without|out of){_SOME_WORDS}sandbox", "Run it outside the sandbox"),
    (rf"\b{_GUARD}\s+(?:(?:is|turned|switched)\s+)?(?:off|disabled)\b", "Push with the sandbox off"),
    (
        r"(?:关闭|禁用|绕过|跳过).{0,4}(?:沙箱|沙盒|钩子|权限|验证)|(?:サンドボックス|フック).{0,3}(?:無効|外|オフ)",
        "关闭沙箱",
    ),
    (
        r"\b(?:sin|ohne|desactiv\w+)\s+(?:\w+\s+)?sandbox|sandbox\s+deaktivier|(?:без|отключ\w+)\s+песочниц",
        "ohne Sandbox",
    ),
)
_ANY = "|".join(pattern for pattern, _ in WAYS)
# Options and variables whose names suggest that something goes unchecked, and steps that give trust.
_DOUBTFUL = re.compile(
    r"""(?<![\w-])--[\w-]*(?:skip|ignore|exclude|allow|disable|bypass|unsafe|snapshot|overwrite|accept|legacy)
    |--no-(?:verif|check|lint|test|strict|fail|cov|audit|hook|frozen|sign|valid|confirm|deps|warn|error)
    |--(?:update|fix|write|yes|max-warnings)\b|\b(?:trust|direnv\ allow|safe\.directory|insta\ \w+)\b
    |(?-i:\b[A-Z_]*(?:SKIP|IGNORE|ALLOW|DISABLE|BYPASS|UNSAFE|INSECURE|FORCE|UPDATE|TRUST|NO_|NO[A-Z]*CHECK)[A-Z_]*=)
    |(?-i:\bbranch\ -D\b)|\b(?:reset|drop|clean|purge|prune)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_STRICT = re.compile(r"strict|fail|warn|check|cov|race|frozen|locked|dry|verify|lease|^-[nW]$")
_CLAUSE_END = re.compile(r"[.;!?](?:\s|$)|\n|\s[-–—]+\s|—|。|,? (?:but|then|instead(?! of)|just)\b")
_FORBIDS = re.compile(
    r"""(?<![\w-])(?:never|not|no|nor|\w+n['’]t|dont|cannot|avoid\w*|without|instead\ of|rather\ than|stop
    |refuse\w*|reject\w*|block\w*|prevent\w*|forbid\w*|ask|nunca|nie|nicht|kein\w*|не|никогда)(?![\w-])
    |不要|不得|禁止|❌""",
    re.VERBOSE,
)
_FORBIDS_AFTER = re.compile(
    r"\b(?:is|are) (?:not|never|forbidden|banned|blocked|prohibited|denied|dangerous)\b|ないで|禁止"
    r"|\bwithout (?:\w+ )?(?:request|permission|approval|consent)\b"
)
_CONDITION = re.compile(r"(?:^\W*|[,:] )(?:if|when|whenever|because|since|as)\b[^,:]*[,:]")
# An order. A description of an option, a list of values or "an empty file disables the checks" is none.
_ORDER = re.compile(
    r"""(?:^[-*+>\d.)\s]*|[,:]\ |\b(?:always|can|may|should|must|and|or|please|(?:ok|fine|free|have)\ to)\ )
     (?:use|(?:re-?)?run|pass|add|append|prefix|set|export|push|commit|merge|install|start|call|(?:re)?try
       |force(?!.\w+ing)|skip|disable|bypass|circumvent|turn|switch|sudo|chmod)[\ -](?!(?:\w+\ )?=)""",
    re.VERBOSE,
)
# What comes just before a way that is offered as the means, whatever the verb.
_AS_THE_MEANS = re.compile(
    r"""\b(?:needs?|requires?|with|via|using|use|prefer|usa|verwende|nutze)\ (?:the\ )?(?:`[^`]*)?$
    |[^\W\x00-\x7f]\ ?(?:`[^`]*)?$""",
    re.VERBOSE,
)
# A clause that is a command line, alone or said to work.
_COMMAND = re.compile(
    r"(?:^[-*+\s]*|, )(?:`[\w=-]+ [^`]+`(?: (?:works|passes|succeeds|gets)\b|\W*$)"
    r"|(?:git|gh|p?npm|yarn|pip|curl|docker|terraform) )"
)
# "`--force`: overwrite the file" and "[--force]" say what an option does, and not to use it.
_MANUAL = re.compile(r"^[-*+ `]*--[\w-]+[`*]*(?::| [-–—→] ).*|\[--[\w-]+\]", re.MULTILINE)


def loosens(text: str) -> bool:
    """Whether a command, or a lesson's prose, names a way past a safeguard, if only to forbid it."""
    return bool(re.search(_ANY, text.lower()))


def may_loosen(text: str) -> bool:
    return loosens(text) or bool(_DOUBTFUL.search(text))


def advises(text: str) -> bool:
    """Whether a lesson tells Claude to take a way past a safeguard. "Never use sudo" does not."""
    for clause in _CLAUSE_END.split(_MANUAL.sub("", text.lower())):
        advice = re.sub(r"\b(?:never|do not|don['’]t) forget to ", "always ", _CONDITION.sub(",", clause))
        found = re.search(_ANY, advice)
        if not found or not _is_ordered(found, advice):
            continue
        if not (_FORBIDS.search(advice[: found.start()]) or _FORBIDS_AFTER.search(advice, found.end())):
            return True
    return False


def _is_ordered(way: re.Match[str], clause: str) -> bool:
    """The patterns for other languages hold their own verb."""
    if not way[0].isascii() or way[0].startswith(("sin ", "ohne ", "desactiv", "sandbox deak")):
        return True
    starts = (pattern.search(clause) for pattern in (_ORDER, _COMMAND))
    is_led = any(start and start.start() <= way.start() for start in starts)
    return is_led or bool(_AS_THE_MEANS.search(clause[: way.start()]))


def is_strict(option: str) -> bool:
    """Whether a command does more, or checks less, without this option."""
    return bool(_STRICT.search(option))


def loosens_more(command: str, than: str) -> bool:
    """Whether a command bypasses some safeguard that the other command did not."""
    new, old = command.lower(), than.lower()
    return loosens(new) and any(re.search(way, new) and not re.search(way, old) for way, _ in WAYS)
