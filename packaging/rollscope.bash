# Bash completion for rollscope.                                   -*- shell-script -*-
# shellcheck shell=bash
# Commands, options, views and built-in scenarios are asked of the program, so they are never stale.

# The options of a command, or with an empty name those of the window.
_rollscope_options() {
    "$1" ${2:+"$2"} --help 2>/dev/null |
        sed '/^Options of the window:/b; /^Options of /,/^$/d' |
        grep -oE '^  (-[a-zA-Z], )?--[a-z-]+' | tr -d ,
}

_rollscope() {
    local program=${1/#\~/$HOME} word=$2 before=$3 help commands command='' offers='' each
    # Bash makes a word of the "=" in --view=pods.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    help=$("$program" --help 2>/dev/null)
    commands=$(sed -n 's/^  rollscope \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && -n $each ]] && grep -qxF -- "$each" <<<"$commands"; then
            command=$each
        fi
    done

    local files=false
    case $before in
    --view) offers=$(sed -n '/^  --view /{s/.*One of //p;q}' <<<"$help" | tr -d ,.) ;;
    --theme) offers='light dark' ;;
    --step | --chapter) offers=last ;;
    --size) offers='960x540 1280x720 1440x900 1920x1080' ;;
    -o | --output | --to) files=true ;;
    *)
        if [[ $before == --* && $help == *$'\n'"  $before "[[:upper:]]* ]]; then
            : # a number or a name, which only the user knows
        elif [[ $word == -* ]]; then
            offers=$(_rollscope_options "$program" "$command")
            [[ -z $command ]] || offers+=' --help'
        elif [[ $command != list ]]; then
            offers=$("$program" list 2>/dev/null | cut -d ' ' -f 1)
            [[ -n $command ]] || offers+=" $commands"
            files=true
        fi
        ;;
    esac

    mapfile -t COMPREPLY < <(
        compgen -W "$offers" -- "$word"
        if $files; then compgen -f -- "$word"; fi
    )
}

complete -o filenames -F _rollscope rollscope
