"""Secrets known by a vendor's prefix, a program's options or a format. Each rule has a sample."""

from __future__ import annotations

from adam.capture.secrets.shapes import is_hex
from adam.capture.secrets.values import is_literal, looks_chosen, looks_generated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Rule:
    """A pattern, whose last group to match is the secret.

    It is compiled only for a text that holds one of its `words` (whole, in lower case) and one of its
    `needles` (anywhere, in lower case; "a…b" wants both). Either may be left out. The `sample` has {} for
    a made-up value. `worth_trying` is a last cheap test of the lowered text.
    """

    __slots__ = ("accepts", "needles", "pattern", "sample", "words", "worth_trying")

    def __init__(
        self,
        pattern: str,
        sample: str,
        words: str = "",
        needles: str = "",
        accepts: Callable[[str], bool] = is_literal,
        worth_trying: Callable[[str], bool] = bool,
    ) -> None:
        self.pattern = pattern
        self.sample = sample
        self.words = words.encode().split()
        self.needles = [needle.partition("…")[::2] for needle in needles.split("|")]
        self.accepts = accepts
        self.worth_trying = worth_trying

    def secrets(self, text: str) -> list[tuple[int, int]]:
        import re

        spans = (found.span(found.lastindex or 0) for found in re.finditer(self.pattern, text))
        return [(start, end) for start, end in spans if self.accepts(text[start:end])]


def _has_digit_or_capital(value: str) -> bool:
    return not value.replace("-", "").replace("_", "").isalpha() or not value.islower()


def _is_not_ids(value: str) -> bool:
    return is_literal(value) and not (value.isdigit() and len(value) < 6)


def _is_login(value: str) -> bool:
    """Not the tag of `image:tag@sha256:...` or the package of `npm:name@1.2`."""
    return looks_chosen(value) and "." not in value and "-" not in value and ":" not in value


def _has_address(text: str) -> bool:
    """An email address, unlike `@scope/kit`, has a name before it and a dot after."""
    has_separator = any(separator in text for separator in "/|:")
    return has_separator and any("." in word.lstrip("@").partition("@")[2] for word in text.split())


def _is_password_of_address(value: str) -> bool:
    """Not the commit in a line of `git log`."""
    return looks_chosen(value) and not (is_hex(value) and (len(value) <= 12 or len(value) == 40))


def _is_session(value: str) -> bool:
    """A UUID here is far more often the id of a conversation or a log than a cookie."""
    return looks_generated(value) and value.count("-") != 4


def _vendor(listed: str, body: str = r"[\w-]{16,}") -> Rule:
    """Tokens that start with one of the prefixes, which stays readable."""
    prefixes = listed.split()
    words = {prefix.lower().replace("_", "-").replace(".", "-").partition("-")[0] for prefix in prefixes}
    pattern = rf"(?a)(?<![\w-])(?:{'|'.join(prefixes).replace('.', '[.]')})({body})"
    needles = "|".join(prefixes).lower()
    return Rule(pattern, prefixes[0] + "{}", " ".join(words), needles, _has_digit_or_capital)


# Every repeat before a secret is bounded, and has one way to match: that keeps the time linear.
_VALUE = r"""(?:"((?:\\.|[^"\\\n])+)|'([^'\n]+)|([^\s"'-][^\s"']*))"""
_ARGUMENTS = r"""(?:[^\n|&;"']|(?<=\\)\n|"[^"\n]{0,200}"|'[^'\n]{0,200}'){0,200}?"""
_READS_SECRET = (
    r"(?:--(?:password|passphrase|token|with-token)\b|\blogin\b|\bsudo -\w{0,3}S|passwd\b|\bkinit\b"
    r"|\bsecrets? (?:set|put|create|versions)\b|\benv add\b|\bcryptsetup\b)"
)
_READERS = "password passphrase token login sudo passwd chpasswd kinit secret secrets add cryptsetup"


def _option(programs: str, option: str, sample: str) -> Rule:
    """A short option that takes a password in these programs, and something harmless in others."""
    words = " ".join(max(program.replace("_", "-").split("-"), key=len) for program in programs.split())
    pattern = rf"\b(?:{programs.replace(' ', '|')})\b{_ARGUMENTS}\s{option}{_VALUE}"
    return Rule(pattern, sample, words.lower(), " -")


RULES = (
    # Prefixes. Most such tokens look random too, but not all, and hex ones never do.
    _vendor("sk-", body=r"(?=[\w-]{0,40}[^\W_]{12})[\w-]{20,}|(?:ant|proj)-[\w-]{20,}"),
    _vendor("sk_ rk_ whsec_ gsk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- pypi-Ag"),
    _vendor("xoxb- xoxp- xoxa- xoxs- xoxe- xoxc- xapp- shpat_ shpss_ shpca_ GOCSPX- tskey- PMAK- NRAK-"),
    _vendor("dop_v1_ doo_v1_ rubygems_ sntrys_ sntryu_ glsa_ dckr_pat_ lsv2_ pat-na1- xkeysib-"),
    _vendor("npm_ hf_ pplx- xai- key- pul- sbp_ lin_api_ ntn_ dapi", body=r"[^\W_]{28,}"),
    _vendor("SG. hvs. hvb. dp.st. dp.pt.", body=r"[\w-]{20}[\w.-]*"),
    Rule(r"(?a)\bAIza([\w-]{30,})", "AI" + "za{}", needles="aiza"),
    Rule(r"(?a)\bya29\.([\w.-]{20,})", "ya" + "29.{}", "ya"),
    Rule(r"(?a)(?<![\w-])(eyJ[\w-]{8,}(?:\.[\w-]*){0,4})", "ey" + "J{0}.{0}.{0}", needles="eyj"),
    Rule(r"(?a)\d{6}:(AA[\w-]{30,})", "bot1234567:AA{}", needles=":aa"),
    Rule(r"(?a)\bA[KS]IA([A-Z0-9]{16})\b", "AK" + "IA" + "Q" * 16, needles="akia|asia"),
    # Formats.
    Rule(
        r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\[nr])*((?:[^-]|-(?!----))*)",
        "-----BEGIN PRIVATE" + " KEY-----\n{}",
        "begin",
        "private key",
    ),
    Rule(
        r"(?<![\w+/=])([A-Za-z0-9+/=]{1,76})(?:\s|\\[nr]){1,9}-----END [A-Z0-9 ]{0,30}PRIVATE KEY",
        "{}\n-----END PRIVATE" + " KEY-----",
        "private",
        "-----end",
    ),
    Rule(
        r"://[^\s:/\"'\[]{0,100}:(?!\d{1,5}[/?\"',])([^\s\"']{1,200})@(?!sha\d+:)(?=[\w\[$]\S|\w|$)",
        "db://me:{}@db",
        needles="@…://",
    ),
    Rule(
        r"://([\w-]{20,200}|(?=[a-zA-Z]{0,18}\d)(?=[a-z\d]{0,18}[A-Z])[a-zA-Z\d]{10,19})(?::[\w-]{0,20})?@",
        "https://{}@host",
        "http https",
        "@…://",
        _has_digit_or_capital,
    ),
    Rule(r"(?<![\w.-])\w{1,40}:([^\s\"'/]{1,100})@(?:tcp|unix)\(", "me:{}@tcp(db)/shop", "tcp unix", "@"),
    Rule(
        r"(?m)^[\w.*-]{1,100}:(?:\d{4}|\*):[\w*-]{1,60}:[\w-]{1,60}:(\S+)$",
        "db:5432:*:me:{}",
        needles=":5432:",
    ),
    Rule(
        r"(\$(?:2[aby]|argon2id?|apr1|[156y])\$[\w./$=,+]{20,})",
        "me:$6${}",
        needles="$…$2a$|$…$2b$|$…$2y$|$…$6$|$…$5$|$…$1$|$…$y$|$…$argon|$…$apr1",
    ),
    Rule(
        r"(?i)/(?:web)?hooks?\b[^\s\"']{0,80}/([\w-]{20,})",
        "https://hooks.test/T1/{}",
        "hooks webhook webhooks",
        "://",
        looks_chosen,
    ),
    Rule(r"(?i)cookie\\?[\"']?: ?\\?[\"']?([\w.-]{1,60}=[^\n\"'\\]+)", "Cookie: a=1; b={}", "cookie"),
    Rule(
        r"(?i)(?:sess(?:ion)?(?:_?id)?|\bsid)=([\w%.+/-]{16,})",
        "sid={}",
        "session sessionid sid phpsessid jsessionid",
        "session=|id=",
        _is_session,
    ),
    Rule(r"[?&]code=([\w%.+/-]{16,})", "/back?code={}", "code", "?code=|&code="),
    Rule(
        rf"(?i)\bidentified (?:with \w{{1,40}} )?by (?=['\"]){_VALUE}",
        "USER me IDENTIFIED BY '{}'",
        "identified",
    ),
    Rule(
        r"(?i)(?:mnemonic|(?:seed|recovery)[ _]phrase)\W{1,4}(?:is\W{1,3})?"
        r"((?:[a-z]{3,8} ){11,23}[a-z]{3,8})",
        "seed phrase: " + "cat " * 11 + "cat",
        "mnemonic phrase",
    ),
    # Options.
    _option("mysql mysqldump mysqladmin mysqlimport mariadb mariadb-dump unrar", "-p", "mysql -u me -p{}"),
    _option("login twine mongo mongosh mongodump mongorestore mosquitto_pub", "-p[ =]?", "oc login -p {}"),
    _option("sqlcmd bcp ipmitool zip unzip", "-P ?", "sqlcmd -U sa -P {}"),
    _option("redis-cli valkey-cli", "-a ", "redis-cli -a {} ping"),
    _option("ldapsearch ldapadd ldapmodify ldapwhoami add-generic-password", "-w ", "ldapsearch -x -w {}"),
    _option("snmpwalk snmpget", "-c ", "snmpwalk -v2c -c {} host"),
    _option("lftp", r"-u [\w.@-]{1,80},", "lftp -u me,{} host"),
    _option("ConvertTo-SecureString", "(?:-String )?(?=[\"'])", "ConvertTo-SecureString '{}' -AsPlainText"),
    _option("ssh-keygen", "-[NP] ", "ssh-keygen -t ed25519 -N {}"),
    _option("openssl", r"(?:-k |-pass(?:in|out|word)? pass:)", "openssl rsa -passin pass:{}"),
    _option("secret", "(?:-b|--body|--value|--secret-string)[ =]", "gh secret set DEPLOY --body {}"),
    Rule(
        rf"\b(?:sshpass -p ?|7za? {_ARGUMENTS}\s-p){_VALUE}", "sshpass -p {} ssh host", "sshpass z za", " -p"
    ),
    Rule(
        rf"\bhtpasswd -\w{{0,4}}b\w{{0,4}} (?:[^\s|;&]{{1,100}} ){{1,2}}{_VALUE}",
        "htpasswd -b f me {}",
        "htpasswd",
    ),
    Rule(rf"\b(?:add_user|change_password) \S{{1,60}} {_VALUE}", "rabbitmqctl add_user me {}", "rabbitmqctl"),
    Rule(
        r"\s(?:-b|--cookie) [\"']?([\w.-]{1,60}=(?:; |[^\s\"'])+)", "curl -b 'a={}'", "curl", " -b |--cookie"
    ),
    Rule(
        r"""\s(?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?(?:user|auth)[ =])"""
        r"""(?:"[^\s:"]{0,80}:([^"\n]+)|'[^\s:']{0,80}:([^'\n]+)|[\w.@$\\-]{0,80}[:%](?!//)([^\s"']+))""",
        "curl -su me:{} host",
        "curl http https xh smbclient",
        " -u|-s…u |-k…u | -a |--user|--auth|-proxy-user",
        _is_not_ids,
    ),
    Rule(
        rf"--from-literal[ =][\w.-]{{1,60}}={_VALUE}",
        "create secret a --from-literal=db={}",
        "secret",
        "--from-literal",
    ),
    Rule(rf"\bkv (?:put|patch) {_ARGUMENTS}\s[\w.]{{1,60}}={_VALUE}", "vault kv put app value={}", "kv"),
    Rule(rf"\bmc alias set (?:\S{{1,200}} ){{3}}{_VALUE}", "mc alias set a http://h me {}", "mc"),
    Rule(
        rf"(?i)\bconfig(?:ure)? set (?:-\S{{1,20}} )?[\w./:@-]{{0,80}}"
        rf"(?:secret_access_key|api_?key|token) {_VALUE}",
        "aws configure set secret_access_key {}",
        "config configure",
        "e set |g set ",
    ),
    # Logins.
    Rule(rf"\bvault login (?![\w-]{{1,20}}=){_VALUE}", "vault login {}", "vault"),
    Rule(rf"(?:\bnet user |/user:)\S{{1,60}} (?!/){_VALUE}", "net user me {}", "net", "net use"),
    Rule(r"(?:sqlplus (?:-\w )?|:thin:)\w{1,40}/(\S{1,100})@", "sqlplus me/{}@db", "sqlplus thin"),
    Rule(
        r"(?<![^\s\"'=])\w{1,40}:([^\s/\\]{6,100})@(?!sha\d+:|[0-9a-f]{40})[\w.-]{2}",
        "me:{}@host",
        "",
        "@…:",
        _is_login,
    ),
    Rule(
        r"(?i)(?:login|auth|authenticate|credentials?|jwt\.sign|jwt\.verify) ?[=(]\(?[^\n,()]{1,60}, ?"
        r"[\"']([^\"'\n]+)",
        "smtp.login('me', '{}')",
        "login auth httpbasicauth authenticate credential networkcredential credentials jwt",
        "login(|auth(|auth=(|authenticate(|credential(|credentials(|jwt.",
        looks_chosen,
    ),
    Rule(
        r"""\b(?:echo|printf)(?: -\w{1,2}| ["']?%s(?:\\n)?["']?)? """
        r"""(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([^\s|"']{1,200})) ?\|"""
        rf"[^\n|;&]{{0,120}}?{_READS_SECRET}",
        "echo {} | docker login --password-stdin",
        "echo printf",
        "login|-token|--pass|sudo -|passwd|kinit|secret|env add|cryptsetup",
    ),
    Rule(rf"{_READS_SECRET}[^\n|;&<]{{0,120}}<<< ?{_VALUE}", "sudo -S true <<< {}", _READERS, "<<<"),
    Rule(
        r"(?i)\b(?:log ?in|logged in|sign in|credentials|creds|user(?:name)?(?=.{1,40}\bpass ))\b"
        r"[^\n]{0,60}?(?:\w:| / |\w/| with | and | pass )"
        r"[\"'`]?(?![\w.+-]{1,64}@[\w-]{1,64}\.\w|\[redacted)([^\s\"'`,/:=]{6,100})(?=[\s\"'`,]|$)",
        "log in as admin / {}",
        "login log logged sign credentials creds pass",
        "login |login:|log in|logged in|sign in|credentials |credentials:|creds| pass …user",
        looks_chosen,
    ),
    Rule(
        r"""(?<![\w.+-])(?!git@)[\w.+-]{1,64}@[\w.-]{1,80}\.[a-z]{2,12}["'`]?"""
        r"(?: ?[/|] ?|:(?![a-z\d_.-]{1,100}(?:\s|$)))"  # After a colon, scp has a folder.
        r"""["'`]?([^\s"'`,/:=]{6,100})(?=[\s"'`,]|$)""",
        "me@shop.test / {}",
        needles="@",
        accepts=_is_password_of_address,
        worth_trying=_has_address,
    ),
    Rule(
        r"(?i)(?<!\S)[\"'`]?([^\s\"'`]{6,100})[\"'`]? (?:as|is|for) (?:(?:the|my|our|your) )?"
        r"(?:\w{1,12} )?pass(?:word|phrase)\b",
        "use {} as the password",
        "password passphrase",
        accepts=looks_chosen,
    ),
)

_BY_WORD: dict[bytes, list[Rule]] = {}
_BY_NEEDLE: dict[str, list[Rule]] = {}
for _rule in RULES:
    for _word in _rule.words:
        _BY_WORD.setdefault(_word, []).append(_rule)
    for _needle in () if _rule.words else {first for first, _ in _rule.needles}:
        _BY_NEEDLE.setdefault(_needle, []).append(_rule)
_WORDS = set(_BY_WORD)


def ruled_secrets(text: str, low: str, words: set[bytes]) -> list[tuple[int, int]]:
    rules: set[Rule] = set()
    for word in _WORDS & words:
        rules.update(_BY_WORD[word])
    for needle in _BY_NEEDLE:
        if needle in low:
            rules.update(_BY_NEEDLE[needle])
    spans: list[tuple[int, int]] = []
    for rule in rules:
        for first, second in rule.needles:
            if first in low and second in low and rule.worth_trying(low):
                spans += rule.secrets(text)
                break
    return spans
