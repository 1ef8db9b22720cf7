# shellcheck shell=bash
# Completes gpulab's commands, flags and labs, which it reads from gpulab itself. Anything else is a file's name.
_gpulab() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=""
  if [[ $COMP_CWORD -eq 1 ]]; then
    choices=$(gpulab --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$(gpulab "$command" --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '--[a-z-]+')
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == -* ]]; then
    choices=$(gpulab "$command" --help 2>/dev/null |
      sed -n "s/.*${COMP_WORDS[COMP_CWORD - 1]//[^a-z-]/} [A-Z]*:{\([^}]*\)}.*/\1/p" | tr , ' ')
  elif [[ $COMP_CWORD -eq 2 && $command =~ ^(list|start|run|validate|release|grade)$ ]]; then
    choices=$(gpulab list --json 2>/dev/null | sed -n 's/^   "name": "\([A-Za-z0-9_]*\)".*/\1/p')
    choices+=" $(compgen -f -- "$word" | grep -x '[A-Za-z0-9_./-]*')"
    compopt -o filenames 2>/dev/null
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _gpulab gpulab
