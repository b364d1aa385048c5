"""Names that an instruction may use although this machine cannot show that they exist."""

WELL_KNOWN = frozenset(
    """
    cd export source set unset alias eval exit echo type sudo git gh glab make just task cmake ninja bazel
    curl wget ssh scp rsync jq yq rg fd fzf bat tree sed awk grep find xargs tar zip unzip open code vim nvim
    tmux watch http bash sh zsh fish pwsh brew apt apt-get dnf nix direnv mise asdf nvm fnm pyenv systemctl
    journalctl claude adam node npm npx pnpm pnpx yarn bun bunx deno corepack tsc tsx ts-node eslint prettier
    biome jest vitest mocha vite playwright cypress webpack next nx turbo lerna ng prisma drizzle-kit knex
    storybook expo eas stylelint husky python python3 pip pip3 pipx uv uvx poetry pdm hatch conda pipenv
    pytest tox nox ruff black isort flake8 pylint mypy pyright coverage bandit alembic django-admin flask
    uvicorn gunicorn celery jupyter nbstripout mkdocs twine sphinx-build pre-commit pip-compile pip-audit dbt
    dvc airflow mlflow sqlfluff go gofmt gofumpt goimports golangci-lint staticcheck govulncheck goose migrate
    sqlc mockgen buf protoc cargo rustc rustup rustfmt clippy ruby gem bundle rails rake rspec rubocop java
    javac mvn gradle ktlint dotnet php composer phpunit mix swift swiftlint xcodebuild pod fastlane adb
    flutter dart gcc clang clang-format clang-tidy gdb valgrind docker docker-compose podman kubectl helm
    kustomize kind minikube k9s argocd terraform tofu terragrunt tflint pulumi ansible ansible-playbook
    ansible-lint packer vagrant vault sops op aws gcloud gsutil bq az cdk sam fly flyctl heroku vercel netlify
    wrangler firebase supabase stripe psql pg_dump pg_restore mysql sqlite3 redis-cli mongosh flyway
    shellcheck shfmt hadolint yamllint markdownlint actionlint vale trivy semgrep gitleaks snyk act k6 ffmpeg
    xcode-select xcrun codesign launchctl defaults pbcopy winget choco pacman yum apk sbt lein stack cabal
    pandoc hugo openssl gpg trash hyperfine
    """.split()
)

# What pnpm and yarn do themselves. Any other word after them names a script.
BUILT_IN = frozenset(
    """
    add approve-builds audit bin cache ci config create dedupe deploy dlx doctor env exec explain fetch global
    help i import info init install licenses link list login ls node npm outdated pack patch plugin prune
    publish rebuild recursive remove rm root self-update set setup store uninstall unlink up update upgrade
    version why workspaces
    """.split()
)

PACKAGE_OF = {
    "tsc": "typescript",
    "ng": "@angular/cli",
    "nest": "@nestjs/cli",
    "changeset": "@changesets/cli",
}

# Code, where a command might stand.
KEYWORDS = frozenset(
    """async await class const def defer extends fn from func function import interface let new pub raise
    return static throw try use using var with yield as select strict unsafe""".split()
)

USUAL_TASKS = frozenset(
    "all build check ci clean dev fmt format help install lint run start test typecheck".split()
)
