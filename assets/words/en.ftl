# Every word that the game shows. Keep a button to one or two words, and a prompt to about six.

title = Hatchbot

## The start screen

choose-arena = Where shall the robots play?
carry-on = Carry on
my-robots = My robots
my-games = My games
settings = Settings
arena-obstacles = Bumpers
arena-roads = Two roads
arena-loop = Race track
arena-lamp = Lamp
arena-rooms = Rooms
arena-unnamed = My arena
with-kept-robots = { $count ->
        [one] With your robot
       *[other] With your { $count } robots
    }

## Starter populations, and things to practise

choose-starters = Shall some clever robots come to visit?
no-starters = No visitors
task-explore = Explorers
task-avoid = Obstacle avoiders
task-line = Line followers
task-wall = Wall followers
task-light = Light seekers
task-line-unsuited = No line here
task-light-unsuited = No lamp here
task-unsensed = Not for this robot

## Breeding

home = Home
back = Back
round = Round { $number }
undo = Undo
redo = Redo
dice = New robots
pause = Pause
play = Play
again = Again
fast = Fast
skip = Skip
pick-parents = Pick parents
breed = Breed
robot = Robot { $number }
enlarge = Look at robot { $number }
teach-robot = Teach robot { $number }
more-things = More
mark-favourite = Your favourite
mark-visitor = Visitor
mark-taught = Taught
take-back = Take back robot { $number }
child-of = Baby of robot { $number }

## One robot, large

previous = Previous
next = Next
pick = Pick
keep = Keep
kept = Kept
name-robot = Name your robot
another-name = Another name
cancel = Cancel
ok = OK
# Offered for a robot that has no name yet, so that nobody has to type.
robot-names = Bolt, Zippy, Bumper, Sprocket, Dash, Pixel, Turbo, Widget, Sparky, Rover, Gizmo, Wobble, Comet, Tinker, Scout, Noodle, Rocket, Pebble, Whirl, Cog

## Teaching

teach = Teach
bad = Bad
good = Good
turn = Turn
replay = Replay
put-robot = Put the robot here
teach-hint = Wrong? Press Bad.
put-hint = Tap the floor to move it.
praised = It will remember that.
changed = That press changed:
sense-bumper = Bumps
sense-floor = Floor
sense-light = Light
sense-proximity = Eyes
sense-habit = Habit

## The family

family = Family tree
ancestor = Round { $round }, robot { $number }
branch = Go on from here
first = First
earlier = Earlier
later = Later
latest = Latest
move = Move house
choose-new-arena = Where shall the family move?
living-here = You are here
practise = Practise alone
choose-practice = What shall they practise?
my-taste = What I like
no-taste = Pick a robot first
practising = Practising…
stop = Stop

## Shelves

no-robots = Robots that you keep wait here.
no-games = Your games wait here.
play-with-them = Play
robot-unnamed = Robot
saved-game = { $arena }, round { $number }
page = { $page } of { $pages }

## Settings

rule = Breeding and teaching
helped = Helped
classic = Classic
run-order = The robots drive
together = All together
one-by-one = One by one
population = Robots in each round
population-later = This starts with the next round.
fewer = Fewer
more = More
saved-in = Your work is saved in { $folder }

## When something goes wrong

not-saved = Not saved
save-failed = Your work could not be saved. Ask a grown-up for help.
save-copied = This game was changed somewhere else, so yours is now saved as a copy.
file-damaged = A saved file was damaged. It has been put aside, not thrown away.
file-set-aside = It is now called { $file }
file-newer = A saved file is from a newer Hatchbot. It has been left as it is.
file-misplaced = A file is in the wrong folder. It has been left as it is.
file-unreadable = A saved file could not be opened.
cannot-start = These robots cannot play here.
no-home = Hatchbot found no folder to save in. Set HATCHBOT_HOME to one.
no-display = Hatchbot could not open a window: there is no display, or a library that it needs is missing. Start it from a desktop. On Linux it needs X11 or XWayland, and libxkbcommon-x11. The commands in `hatchbot --help` need no display.
no-graphics = Hatchbot could not find a graphics adapter to draw with. Install or update the graphics driver; on Linux, Mesa's Vulkan drivers also work without a graphics card. The commands in `hatchbot --help` need no graphics.
system-said = The system said: { $cause }
