"""Choices that exclude one another, and the places that may each choose for themselves.

Every word here is the first of its group in `synonyms`, or in no group.
"""

# The choices | the words that merely name the question. One of a kind is enough for a project.
TOOLS = """
npm pnpm yarn bun | dependency install manager node js script
pip uv poetry pipenv conda pdm hatch | dependency install manager python venv environment manage
cocoapods swiftpm carthage | dependency install manager manage
conan vcpkg | dependency install manager manage
nvm fnm volta asdf mise | version manager node
jest vitest mocha ava jasmine | test unit-test runner framework
pytest unittest nose | test unit-test runner framework python
rspec minitest | test unit-test framework ruby
junit testng spock kotest | test unit-test framework java
xunit nunit mstest | test unit-test framework
phpunit pest | test unit-test framework php
googletest catch2 | test unit-test framework
mockito easymock | mock test
moq nsubstitute fakeiteasy | mock test
assertj hamcrest | assert test
playwright cypress selenium puppeteer | test e2e browser framework
black ruff yapf autopep8 | format python
ruff flake8 pylint | lint python
prettier biome dprint | format
eslint biome oxlint tslint | lint
gofmt gofumpt | format golang
ktlint ktfmt | format kotlin
mypy pyright pyre | typecheck type python
webpack vite rollup esbuild parcel turbopack | build bundle bundler
maven gradle bazel sbt | build
cmake meson bazel autotools | build
turborepo nx lerna | monorepo build
docker podman | container image build
terraform pulumi cloudformation cdk bicep | infrastructure infra provision
helm kustomize | k8s manifest chart overlay deploy
jenkins circleci buildkite travis | ci
nginx caddy traefik haproxy | proxy server
datadog prometheus cloudwatch | metric monitor
sentry rollbar bugsnag crashlytics | error crash report
postgres mysql sqlite mongodb mariadb dynamodb h2 | db primary main
snowflake bigquery redshift databricks | warehouse
redis memcached | cache
kafka rabbitmq sqs nats | queue message broker
celery rq dramatiq huey | job queue background worker
sidekiq resque | job queue background worker
airflow dagster prefect luigi | job schedule orchestrate ci
github gitlab bitbucket | host
prisma drizzle typeorm sequelize knex kysely | orm db query access
sqlalchemy peewee tortoise | orm db query access
gorm sqlc sqlx diesel | orm db query access
hibernate jooq mybatis | orm db query access
entity-framework dapper | orm db query access
core-data swiftdata realm grdb | db persist storage
flyway liquibase | migration schema
redux zustand mobx jotai recoil | state management manage global client
pinia vuex | state management manage
riverpod bloc getx | state management manage
react-query swr | fetch server state
react vue svelte angular livewire htmx | frontend framework component
swiftui uikit | frontend screen view build
hilt koin dagger | dependency inject
tailwind css-module styledcomponents emotion sass scss inline-style | css component helper class
lucide heroicons fontawesome phosphor | icon
shadcn mui chakra mantine antd bootstrap | component frontend
formik react-hook-form | form
erb haml | view template
axios fetch ky | http request client api
retrofit ktor | http request client api network
moment dayjs date-fns luxon | timestamp dependency
zod yup joi valibot | validate schema input
pydantic dataclass attrs marshmallow | model data class
jackson gson moshi | json serialize parse
pandas polars pyspark dask | dataframe transform
pytorch tensorflow jax keras | model train framework
matplotlib plotly seaborn altair bokeh | plot
mlflow wandb tensorboard | experiment track log metric
argparse typer | cli parse
flask django fastapi | framework web api
express fastify koa hono | framework web api server
gin chi fiber | framework router http
axum actix | framework web server
tokio async-std smol | async runtime
anyhow thiserror eyre snafu | error
slog zap zerolog logrus | log structured
structlog loguru | log structured
pino winston bunyan | log structured
serilog nlog log4net | log structured
logback log4j | log
bcrypt argon2 scrypt pbkdf2 | secret hash
aws gcp azure heroku vercel netlify fly.io | deploy host cloud
vim neovim emacs nano vscode | editor
pathlib os.path | path
opus sonnet haiku | model
"""

# These are everyday words too, so they are rivals only where their question is named.
WAYS = """
uuid ulid auto-increment | primary-key id
iso epoch | timestamp format
jwt cookie | auth session
cursor offset | paginate
request httpx aiohttp urllib | http client python
rest graphql grpc trpc | api endpoint
bash zsh fish powershell sh | terminal script
bash python | script
print log | debug output
stdout stderr | log output error
slack discord email | send team
json yaml toml xml csv ini parquet protobuf binary plain-text | config format output export
tab space | indent
single-quote double-quote | string quote
snake_case camelcase pascalcase kebab-case upper_snake_case | name case key field
lf crlf | line ending newline
british american | spelling english language
english german french spanish portuguese italian dutch japanese chinese korean russian | language answer
utc local-time | timestamp
cent float decimal | money
rebase merge-commit squash | merge pr history
rebase merge | branch main update history
main master develop | default branch feature-branch feature pr target merge off
imperative past-tense | commit message subject mood
named-export default-export | export module
absolute relative | import path
functional class-component | component react hook
function class-component | view
interface type-alias | type object shape ts
arrow-function function-declaration | function
async-await promise-chain callback | async promise
f-string str.format | string format python
esm commonjs | module import
beside separate | test folder file module
composition inheritance | reuse
constructor-injection field-injection | dependency inject
google numpy sphinx | docstring css
sentence-case title-case | heading subject
bullet prose | answer
metric imperial | unit
rem px em | unit size css
singular plural | name
soft-delete hard-delete | record delete
semver calver | version release
monday tuesday wednesday thursday friday saturday sunday | day week release deploy
daily weekly monthly hourly quarterly | schedule
debug info warning | log level
markdown restructuredtext asciidoc | doc
apache gpl bsd | license
alpine debian ubuntu distroless | image base container
svg png webp jpeg pdf | image icon format plot export
little-endian big-endian | byte
"""

# The two sides of one question. They clash only when all the rest is the same.
OPPOSITES = """
short long; enable disable; manual automatic; parallel sequential; async sync; mock real
lowercase upper_snake_case; immutable mutable; formal casual; formal informal; strict loose
raise return; raise swallow; top bottom; ascending descending
eager lazy; pin latest; pin range; pin caret; draft ready
global local; light dark; increase decrease; show hide; active passive; fast slow
append prepend; separate together; morning evening;
specific broad; catch propagate; offline online; ask guess; comma semicolon
sparing generous; optimistic pessimistic; static dynamic; stateless stateful; nest flat; inline separate
leading trailing; whole only; by-feature by-layer
"""

# Instructions about different members of one line are about different things.
SCOPES = """
python js golang rust java ruby kotlin swift php css yaml markdown makefile json html bash terraform
prod staging dev ci preview
frontend backend mobile
unit-test integration-test e2e smoke
main feature-branch
public private
windows macos linux
ios android
"""

MEASURES = dict.fromkeys("millisecond second minute hour day week month year".split(), "a duration")
MEASURES |= dict.fromkeys("byte kilobyte megabyte gigabyte".split(), "a size")
MEASURES |= dict.fromkeys(("char", "column"), "a width")
SAME_SCOPE = dict.fromkeys(("ts", "tsx", "jsx", "node", "react"), "js")
SAME_SCOPE |= {"postgres": "db", "md": "markdown", "local": "dev", "master": "main"}
