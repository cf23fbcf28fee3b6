# The front door: `make VERB KEY=VALUE...` runs `scripts/VERB.sh KEY=VALUE...`. Start with `make help`.

# Only the command line counts, so a CFLAGS or CONFIG in the environment cannot change a run.
quote = '$(subst ','\'',$1)'
given := $(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name)))
scripts := $(call quote,$(shell dirname $(call quote,$(strip $(MAKEFILE_LIST))))/scripts)
verbs := $(basename $(shell cd $(scripts) && echo *.sh))

unexport $(given)
export FLYNN_CALLER := $(PWD)
MAKEFLAGS += --no-print-directory --no-builtin-rules

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: $(verbs)

$(verbs):
	@exec $(scripts)/$@.sh $(foreach name,$(given),$(call quote,$(name)=$(value $(name))))

.DEFAULT:
	@echo "flynn: unknown target '$@'; choose from: $(verbs)" >&2; exit 125
