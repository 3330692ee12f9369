# shellcheck shell=bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Bash completion for duvet-cli. Commands, options and their choices are read from --help.

_duvet_cli() {
  local program=${1/#\~\//$HOME/} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  local help words=

  # Bash splits "--color=age" into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    words="--help --version $(LC_ALL=C "$program" --help | sed -nE 's/^  ([a-z-]+) .*/\1/p')"
  else
    help=$(LC_ALL=C "$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $option =~ ^--[a-z-]+$ && $help =~ \ $option=([a-z]+(\|[a-z]+)+) ]]; then
      words=${BASH_REMATCH[1]//|/ }
    elif [[ $word == -* ]]; then
      words=$(sed -nE 's/^ +(-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
    fi
  fi
  # With no words, "-o default" completes file names.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _duvet_cli duvet-cli
