"""Words that are not the same, but stand for one another when a well-known rule is put in other words.

Groups end at `;` or a line's end. A word may be in several.
"""

NEAR = """
commit git repository push track; main master; branch feature-branch; pr review merge; review ask
amend rebase force-push history; squash merge; commit subject; message subject; focused unrelated separate
ticket id issue-number; conventional prefix feat; attribution claude ai footer; stash reset; hook --no-verify
stage add-all; tag release version; pin version tag digest sha lockfile; changelog release; draft incomplete
deploy release prod; ci build pipeline workflow; pass run; finish commit; finish pass works; fix pass

answer explain summary output; long explain; plan explain approach; explain reason narrate obvious
short sentence paragraph; short focused simple; preamble praise apologize; unsure guess admit ask know
stop ask wait; show send mention tell report; read search check; verify validate check test prove evidence
unrelated refactor cleanup tidy scope surrounding; simple abstraction over-engineer speculative premature
reuse duplicate helper reinvent; new separate; edit update refactor fix; edit delete; diff edit
root-cause symptom workaround band-aid hack; todo incomplete placeholder; emoji icon

test unit-test; test integration-test; test e2e; test coverage; test assert; fixture seed factory
mock network; mock real external; sleep timeout wait delay poll; flaky retry; reproduce bug fail
table-driven parameterized case; independent shared order; clock timestamp time freeze; random deterministic
seed deterministic; disable swallow delete; snapshot golden; measure performance optimize speed fast slow

doc readme docstring mention; docstring comment; doc markdown; comment-out unused; delete unused reset
function endpoint; module file component; class type; name prefix; name descriptive abbreviate
annotation type signature; nest early-return else; magic hardcode string constant; hardcode config env
immutable edit read-only const; singleton global inject; inject constructor dependency; inheritance subclass
wildcard explicit; barrel index re-export; import export; public private; lint warning; format whitespace
null nil optional undefined nullable; unwrap panic crash; cast assert; async block sync thread; mutex lock
loop iterate vectorize; batch chunk stream memory; enum union; line char column; indent tab space

error fail bug; catch swallow empty; raise panic propagate; specific broad narrow; context wrap
log print output debug; error stack-trace; metric monitor alert dashboard; retry backoff
expire timeout retain
idempotent twice rerun duplicate replay retry; transaction atomic; queue job worker background task

db table schema; query db; record table; migration schema; field key column; n+1 preload eager prefetch
parameterized concatenate inject escape; paginate page; soft-delete delete archive; backup restore snapshot
money cent integer float; timestamp utc naive aware; cache invalidate; entity model dto
endpoint api; request network http api call fetch; return expose send; payload answer
backward-compatible break rename old; logic service domain business; validate untrusted input boundary

secret token key; secret env vault; pii secret email sensitive; pii customer user patient; redact log expose
auth permission authorize role; encrypt hash plain-text; https tls ssl; sudo privilege; user customer client
external dependency; install add dependency; network external real; dependency stdlib; hardcode magic commit
docker container image dockerfile pod; k8s cluster kubectl; terminal bash; env variable
infrastructure console

string message label wording copy-text; translate hardcode user-facing locale; frontend view screen component
accessibility aria screen-reader keyboard label alt voiceover; color theme palette token; css inline-style
responsive mobile breakpoint viewport; spinner loading skeleton; quote double-quote; url mention
checkpoint weight artifact binary; notebook jupyter cell; dataset split; separate folder; generated manual
"""
