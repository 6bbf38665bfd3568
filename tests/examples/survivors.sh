# The swarm reaches the hero, who cuts some of it down, dashes, and shoots some more.
source "$(dirname "$0")/driver.sh"
start shove-example-survivors Survivors
eventually title_is 'Survivors - 0 cut, 0 shot - hurt'

xdotool key space
eventually title_is 'Survivors - [1-9]* cut, 0 shot - *'
xdotool key Shift_L Tab keydown f
eventually title_is 'Survivors - [1-9]* cut, [1-9]* shot - *'
xdotool keyup f key Escape
expect_exit
