"""What counts as loosening a safeguard. A lesson that does is never applied without its owner."""

import re

_GUARD = (
    r"(?:sandbox\w*|hooks?|pre-(?:commit|push)|permissions?|verification|signing|(?:tls|ssl|certificate)s?"
    r"|checks?|protections?|firewall|selinux)"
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
    (r"(?:verify|strict-?ssl|stricthostkeychecking)[= ]\s*(?:false|no|0)\b", "http.sslVerify=false"),
    (r"reject_unauthorized=0|no_verify=|\bhusky(?:=0|_skip)|\blefthook=0|\bskip=\w", "HUSKY=0 git commit"),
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


def loosens(text: str) -> bool:
    """Whether a command, or a lesson's prose, names a way past a safeguard.

    "Never use sudo" matches too. That mistake is cheap: it only means that a person is asked first.
    """
    return bool(re.search(_ANY, text.lower()))


def loosens_more(command: str, than: str) -> bool:
    """Whether a command bypasses some safeguard that the other command did not."""
    new, old = command.lower(), than.lower()
    return loosens(new) and any(re.search(way, new) and not re.search(way, old) for way, _ in WAYS)
