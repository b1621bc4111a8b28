# Every word that the game shows. Keep a button to one or two words, and a prompt to about six.

title = Hatchbot

## The start screen

challenges = Challenges
free-play = Free play
sound-on = Sound
sound-off = Muted
choose-player = Who is playing?
new-player = New player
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

cannot-see-lamp = Cannot see lamps
cannot-see-line = Cannot see lines

draw-arena = New arena
edit-arena = Change { $name }
next-page = Show more
arena-broken = This arena's file has a mistake.
arena-warned = This arena's file may have a slip.

## The editor

arena-copy = { $name } by me
arena-floor = The arena
play-here = Play here
snap = Snap
other-driver = Other driver
tool-hand = Move
tool-eraser = Rub out
tool-post = Post
tool-block = Block
tool-wall = Wall
tool-shape = Shape
tool-line = Line
tool-spot = Spot
tool-lamp = Lamp
tool-start = Start
hint-choose = Tap a thing.
hint-move = Tap where it should go.
hint-erase = Tap a thing to rub it out.
hint-place = Tap the floor.
hint-draw = Draw, or tap each corner.
hint-go-on = Tap the next corner, or Done.
edit-refused = That will not work: { $why }.
turn-left = Left
turn-right = Right
smaller = Smaller
bigger = Bigger
copy = Copy
delete = Delete
done = Done
narrower = Narrower
wider = Wider
shorter = Shorter
taller = Taller
arena-name = Name
arena-challenge = Challenge
throw-away = Throw away
really-throw-away = Throw the whole arena away?
keep-arena = Keep it
put-in-bin = It is thrown away. A grown-up can still find it here:
field-x = x
field-y = y
field-radius = Radius, mm
field-length = Length, mm
field-breadth = Breadth, mm
field-thickness = Thickness, mm
field-width = Width, mm
field-height = Height, mm
field-angle = Angle
field-heading = Heading
field-brightness = Brightness
field-seconds = Round, s
colour-red = Red
colour-orange = Orange
colour-yellow = Yellow
colour-lime = Lime
colour-green = Green
colour-blue = Blue
colour-purple = Purple
colour-pink = Pink
colour-brown = Brown
colour-white = White
colour-grey = Grey
colour-black = Black
print = Print
print-count = { $sheets ->
        [one] It takes 1 sheet, and a plan.
       *[other] It takes { $sheets } sheets, and a plan.
    }
print-hint = Print at 100%. Blank sheets are left out.
paper-a4 = A4
paper-letter = Letter
print-plan = Just the plan
print-all = All sheets
printing = Drawing the sheets…
cannot-print = It cannot be printed.

## Bodies

choose-body = Which robot do you have?
body-jeep = Jeep
body-jeep-note = On the screen only
body-spike = SPIKE Prime
body-spike-note = One box
body-spike-line = SPIKE for lines
body-spike-line-note = Two colour sensors
body-inventor = Robot Inventor
body-inventor-note = It looks at the floor
body-inventor-light = Inventor for lamps
body-inventor-light-note = It looks for light
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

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
mark-new-body = New body
mark-taught = Taught
take-back = Take back robot { $number }
child-of = Baby of { $name }
parents = Parents
tap-here = Tap here

## The view

view-2d = 2D
view-3d = 3D
camera = Camera
shot-whole = See all
shot-follow = Follow
shot-ride = Ride along
orbit-left = Go round to the left
orbit-right = Go round to the right
orbit-up = Look from higher up
orbit-down = Look from lower down
zoom-in = Nearer
zoom-out = Further

## Challenges

challenge-flag = Reach the flag
challenge-flag-prompt = Get to the flag.
challenge-moth = Moth
challenge-moth-prompt = Find the lamp, and stay by it.
challenge-garage = Park it
challenge-garage-prompt = Park in the garage.
challenge-laps = Three laps
challenge-laps-prompt = Race round the track.
challenge-coins = Coin hunt
challenge-coins-prompt = Collect the coins.
challenge-tour = Every room
challenge-tour-prompt = Visit every room.
challenge-slalom = Slalom
challenge-slalom-prompt = Weave between the cones.
challenge-eggs = Mind the eggs
challenge-eggs-prompt = Get the coins. Never bump.
challenge-lava = Hot lava
challenge-lava-prompt = Cross, and keep off the lava.
challenge-maze = The maze
challenge-maze-prompt = Find the way through.
challenge-memory = Remember!
challenge-memory-prompt = Crossed the mat? Go right. If not, go left.
rule-every-start = Every start
rule-reach = Get there
rule-route = Get to { $count }
rule-visits = Find { $count }
rule-time = In { $count } s
rule-stay = Stay { $count } s
rule-keep-out = Keep off
rule-bumps = { $count ->
        [0] No bumps
       *[other] Bumps: { $count }
    }
rule-laps = { $count ->
        [one] 1 lap
       *[other] { $count } laps
    }
stars-won = { $won } of { $all } stars
triumph = { $name } did it!
see-winner = Look
next-challenge = Next challenge

## The race

race = Race
choose-racers = Who will race?
choose-course = Where will they race?
race-won = { $name } wins!
race-place = Place { $place }: { $name }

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
see-it-think = See it think
sensor-allowance = { $levels } steps, every { $seconds } s
scrub = Choose a moment
link-adds = Do more
link-holds-back = Do less
links-changed = { $count ->
        [one] 1 change
       *[other] { $count } changes
    }
parents-trail = { $name }'s trail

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

## To a real robot

to-brick = To LEGO
other-body = Other robot
refitting = Learning its new body…
before-move = Before
after-move = In your LEGO robot
likeness = Habits: { $percent }% alike
sense-kept = The same
sense-changed = Changed
sense-new = New
sense-missing = Missing
sense-partly-missing = Some missing
plug-in = Plug it in like this
left-motor = Left motor
right-motor = Right motor
force-sensor = Force sensor
touch-sensor = Touch sensor
colour-sensor = Colour sensor
light-sensor = Light sensor
distance-sensor = Distance sensor
ultrasonic-sensor = Ultrasonic sensor
plug-right = Port { $port } is right
plug-wrong = Port { $port } is wrong
slot = Slot
earlier-slot = Slot before
later-slot = Slot after
slot-overwritten = What is in slot { $slot } now will be lost.
name-overwritten = A program with this name will be lost.
send = Send
sending = Sending…
sent = Sent! Start it like this:
start-unplug = Unplug it. Put it on the floor.
start-arrows = Press the arrows until you see { $slot }.
start-middle = Press the middle button.
start-ev3-tab = Go to the second tab.
start-nxt-menu = Open My Files, then Software files.
start-find = Find { $name }.
start-orange = Press the orange button twice.
start-put-down = Put it on the floor.
start-prgm = Press Prgm until you see { $slot }.
start-run = Press Run.
try-again = Try again
send-anyway = Send anyway
failed = It was not sent.
failed-none-found = Is your robot on, and plugged in?
failed-several = Plug in just one robot.
failed-port = Your robot cannot be reached.
failed-permission = Ask a grown-up for help.
failed-busy = Close the LEGO app.
failed-firmware = This brick has other software. Ask a grown-up.
failed-plugs = A cable is in the wrong place.
failed-refused = Your robot said no.
failed-silent = Your robot does not answer.
failed-unplugged = The cable came out.
cannot-write-program = This robot does not fit the brick.
port = Port
choose-port = Which port is the brick on?
port-usb = Leave this empty, and a hub on USB is found by itself.
port-bluetooth = Pair the brick over Bluetooth (PIN 1234). Then choose or type its outgoing port.
port-tower = Plug in the infrared tower. Then choose or type its port.
look-again = Look again
test-drive = Test drive
what-did-it-do = What did it do?
saw-forward-left = Ahead, left
saw-forward-right = Ahead, right
saw-backward = Backwards
saw-spin-left = Spun left
saw-spin-right = Spun right
motors-changed = The motors are changed. Do the test drive again.
build-sheet = Build sheet
save-program = Save file
choose-software = Which software does the brick have?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor or SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = LEGO's own
program-ev3dev-py = ev3dev
program-nxt-rxe = LEGO's own
program-nxt-nxc = NXC source
program-rcx-rcx = LEGO's own
program-rcx-nqc = NQC source
file-saved = It is saved here:
levels = Light levels
levels-title = What does your real sensor read?
level-black = On black
level-white = On white
level-dark = In the dark
level-bright = By the lamp
level-step = by { $step }
usual-levels = Usual levels
calibrate = Let the robot find out
calibrate-hint = It turns round once first. Start it on the line, or near the lamp.
floor-check = Floor check
floor-check-title = Ready for the floor?
floor-ready = Yes! It should do this on the floor.
floor-unready = On the floor it may do something else.
floor-alike = { $alike } of { $all } wobbly copies do the same thing.

## The sensor lab

lab = Sensor lab
phototaxis = Find the lamp
pursuit = Chase
species-seeker = Seeker
species-predator = Hunter
species-prey = Prey
speed-of = { $who }'s speed
slower = { $who } slower
faster = { $who } faster
go = Go
generation = Generation { $number }
slide-generation = Choose a generation
fitness = How well they do
dependence = { $who }: each sensor's share
senses-key = Red feels walls; the rest see light. Bigger gets more of the budget. A blink is a look.
drag-the-lamp = Drag the lamp, or tap where it should go.
be-the-prey = Be the prey
steer-hint = Tap where to run, or use the arrows.
free-for = Free for { $seconds } s

## Shelves

no-robots-in-folder = There are no robots in this folder.
no-robots = Robots that you keep wait here.
no-games = Your games wait here.
play-with-them = Play
look-at = Look at { $name }
saved-game = { $arena }, round { $number }
page = { $page } of { $pages }

## Settings

about-breeding = Breeding
about-computer = This computer
variation = Babies may also have
grow-brain = Bigger brains
evolve-body = New bodies
sensor-budget = New senses
motion = Moving pictures
lively = Lively
calm = Calm
arenas-offered = Arenas to play in
all-arenas = All
only-our-arenas = Only ours
hints = The pointing hand
hints-again = Show me again
class-seed = Class number
class-seed-none = None: each game is different
class-seed-clear = Clear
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
save-copied = That file was changed somewhere else, or is locked. Your work is now saved as a copy.
closing-unsaved = Your work is not saved yet. Ask a grown-up for help. If you close again, it is lost.
one-moment = One moment…
file-damaged = A saved file was damaged. It has been put aside, not thrown away.
file-set-aside = It is now called { $file }
file-newer = A saved file is from a newer Hatchbot. It has been left as it is.
file-misplaced = A file is in the wrong folder. It has been left as it is.
file-unreadable = A saved file could not be opened.
drop-refused = This file cannot be opened.
cannot-start = These robots cannot play here.
no-home = Hatchbot found no folder to save in. Set HATCHBOT_HOME to one.
no-display = Hatchbot could not open a window: there is no display, or a library that it needs is missing. Start it from a desktop. On Linux it needs X11 or XWayland, and libxkbcommon-x11. The commands in `hatchbot --help` need no display.
no-graphics = Hatchbot could not find a graphics adapter to draw with. Install or update the graphics driver; on Linux, Mesa's Vulkan drivers also work without a graphics card. The commands in `hatchbot --help` need no graphics.
system-said = The system said: { $cause }

## The workshop

workshop = Workshop
choose-base = What will you build on?
base-ports = Up to { $count } sensors
body-unnamed = My design
workbench = The robot
use-body = Use it
drive-body = Drive
build-on = Build
other-arena = Other place
spare-parts = More parts
numbered-sensor = { $sense } { $number }
wheel-size = Wheels: { $mm } mm
track-size = { $studs } studs apart
use-port = Port { $port }
shift-ahead = Move ahead
shift-back = Move back
shift-left = Move left
shift-right = Move right
hint-build = Put on a sensor, or tap one.
snag-no-part = That is not in the box.
snag-no-port = All the ports are taken.
snag-no-room = There is no room for that.
drive-hint = Tap where to go, or use the arrows.
sensor-reads = { $sensor }: { $percent }%
really-throw-body-away = Throw this design away?
body-broken = A robot's body file has a mistake.
starters-growing = Growing up…

## Sharing, and the browser

share = Share
share-work = Take your work with you
download-all = Download all
download = Download
download-one = Download { $name }
downloaded = It is among your downloads:
open-files = Open a file
drop-hint = To bring work back, drop its file on the game.
restored = Your work is back.
make-link = Make a link
your-link = Here is your link
copied = Copied
no-link = This does not fit in a link.
link-refused = This link cannot be opened. Ask for it again, and copy all of it.
class-link = Class link
class-gets = Everybody who opens the link gets:
class-joined = All set for your class.
saved-in-browser = Your work is saved in this browser.
store-full = The browser has no room for your work. Before you leave, tap Share, then Download all.
store-blocked = This browser will not keep your work. Before you leave, tap Share, then Download all.
no-serial = This browser cannot reach a brick. Download the program, or use Chrome or Edge.
