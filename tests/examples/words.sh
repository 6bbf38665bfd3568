# Words and images fly, change colour, and stay inside a window that shrinks.
source "$(dirname "$0")/driver.sh"
start shove-example-words Words
eventually title_is 'Words - menu'
xdotool key Return
eventually title_is 'Words - 0 flying - 0 hits'

xdotool type '%s##ab'
xdotool key BackSpace
eventually title_is 'Words - 0 flying - 0 hits - %s##a'

# The commonest bright colour on the screen is that of the only word.
word_color() {
  import -silent -window "$window" -depth 8 ppm:- | convert - -sample 10% txt:- |
    grep -Eo '#[0-9A-F]{6}' | grep -E '^#(..)*[D-F].(..)*$' |
    sort | uniq -c | sort -rn | awk 'NR == 1 && $1 > 20 {print $2}'
}
see_word() { first=$(word_color) && [[ $first ]]; }
see_new_color() { now=$(word_color) && [[ $now && $now != "$first" ]]; }
xdotool key Return
eventually title_is 'Words - 1 flying - * hits'
eventually see_word
eventually see_new_color

# The title counts only those inside the window.
xdotool key Tab Tab Tab
eventually title_is 'Words - 4 flying - [1-9]* hits'
xdotool windowsize --sync "$window" 640 400 type x
eventually title_is 'Words - 4 flying - * hits - x'
hits() { title | cut -d ' ' -f 6; }
enough=$(($(hits) + 12))
stay_inside() {
  title_is 'Words - 4 flying - *' || fail "something left the window: $(title)"
  (($(hits) >= enough))
}
eventually stay_inside

xdotool key Escape
eventually title_is 'Words - menu'
xdotool key Down Return
expect_exit
