PYTHON ?= python3
DEMO = build/demo
ONEFACT = $(CURDIR)/.venv-demo/bin/onefact

.PHONY: demo encoder test lint clean

# A decline and a contradicted claim exit with 1, which the `negative` lines are meant to show.
demo: .venv-demo/installed
	@rm -rf $(DEMO) && mkdir -p $(DEMO) && cp examples/quiz.csv $(DEMO)
	@cd $(DEMO) && set -e && unset ONEFACT_STORE && export XDG_STATE_HOME="$$PWD/state"; \
	show() { printf '\n$$ onefact'; for word; do case $$word in *' '*) printf ' "%s"' "$$word";; \
		*) printf ' %s' "$$word";; esac; done; echo; "$(ONEFACT)" "$$@"; }; \
	negative() { status=0; show "$$@" || status=$$?; test $$status = 1; }; \
	show ask "Who directed Jaws?"; \
	show ask "Into which sea does the Danube flow?"; \
	show ask "Who directed the 1975 film Jaws?" --policy checked; \
	show ask "What countries border Spain?" --policy full; \
	show ask "Was Einstein born in Germany?" --policy full; \
	show ask "How many official languages has Belgium?" --policy full; \
	show ask "Where was the director of Jaws born?" --policy full; \
	show ask "Which is higher, Mount Everest or K2?" --policy full; \
	show ask "How old was Mozart when he died?" --policy full; \
	show ask "What was the capital of Brazil before Brasília?" --policy full; \
	show ask "Who was Ada Lovelace?" --policy full; \
	show check "Canberra is the capital of Australia"; \
	negative check "Who directed Jaws?" --answer "George Lucas"; \
	negative review "$(CURDIR)/examples/answer.md" --html review.html; \
	negative ask "What is the capital of Georgia?"; \
	negative ask "What is the capital of South Africa?"; \
	negative ask "Who is my father?"; \
	show seal demo quiz.csv --starter; \
	show run demo; \
	show verify demo; \
	show report demo --html report.html; \
	printf '\nThe sealed run and the pages are in $(DEMO).\n'

test: .venv-dev/installed
	.venv-dev/bin/python -m pytest $(TESTS)

# The tests of the `likely` policy skip without this.
encoder: .venv-dev/installed
	.venv-dev/bin/python -c 'from onefact.reader.learned.encoder import download; download("build/encoder")'

lint: .venv-dev/installed
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

clean:
	rm -rf .venv-demo .venv-dev build

.venv-dev/installed: EXTRAS = [dev]
.venv-%/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("onefact needs Python 3.11 or later. Name one: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable '.$(EXTRAS)'
	@touch $@
