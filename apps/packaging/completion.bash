# Completion for bough. The words come from the program's own help, so they are never out of date.
_bough() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$1" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $word == -* ]]; then
        words="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  -/ { print $1 }')"
    elif [[ $before == --look ]]; then
        words="classic smooth voodoo software psx"
    elif [[ $before == --to ]]; then
        words="bough yaml glb gltf obj"
    elif [[ $before == --kit || $before == --libraries || $before == new ]]; then
        compopt -o dirnames 2>/dev/null
    elif [[ $before == types ]]; then
        words=$("$1" types | awk '{ print $1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _bough bough
