# Bash completion. The program answers from its own option table.
_slalom() {
  local line=("${COMP_WORDS[@]:1:COMP_CWORD}")
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete -- "${line[@]}" 2>/dev/null)
  # A built-in dataset's name may also start a file's.
  if [[ $3 == --data && ${#COMPREPLY[@]} -gt 0 ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    compopt -o filenames 2>/dev/null
  fi
}
complete -o default -F _slalom slalom
