# Danish. Written by a language model, and not checked by a native speaker.

title = Hatchbot

## The start screen

challenges = Udfordringer
free-play = Fri leg
sound-on = Lyd
sound-off = Lydløs
choose-player = Hvem spiller?
new-player = Ny spiller
carry-on = Fortsæt
my-robots = Mine robotter
my-games = Mine spil
settings = Indstillinger
arena-obstacles = Forhindringer
arena-roads = To veje
arena-loop = Racerbane
arena-lamp = Lampe
arena-rooms = Værelser
arena-unnamed = Min bane
with-kept-robots = { $count ->
        [one] Med din robot
       *[other] Med dine { $count } robotter
    }

cannot-see-lamp = Kan ikke se lamper
cannot-see-line = Kan ikke se streger

draw-arena = Ny bane
edit-arena = Ret { $name }
next-page = Vis flere
arena-broken = Der er en fejl i banens fil.
arena-warned = Der er måske en lille fejl i banens fil.

## The editor

arena-copy = { $name } af mig
arena-floor = Banen
play-here = Spil her
snap = Gitter
other-driver = Anden kører
tool-hand = Flyt
tool-eraser = Visk ud
tool-post = Stolpe
tool-block = Blok
tool-wall = Mur
tool-shape = Figur
tool-line = Streg
tool-spot = Plet
tool-lamp = Lampe
tool-start = Start
hint-choose = Tryk på en ting.
hint-move = Tryk, hvor den skal hen.
hint-erase = Tryk på det, der skal viskes ud.
hint-place = Tryk på gulvet.
hint-draw = Tegn, eller tryk på hvert hjørne.
hint-go-on = Tryk på næste hjørne eller Færdig.
edit-refused = Det går ikke: { $why }.
turn-left = Venstre
turn-right = Højre
smaller = Mindre
bigger = Større
copy = Kopiér
delete = Slet
done = Færdig
narrower = Smallere
wider = Bredere
shorter = Lavere
taller = Højere
arena-name = Navn
arena-challenge = Udfordring
throw-away = Smid ud
really-throw-away = Vil du smide hele banen ud?
keep-arena = Behold
put-in-bin = Den er smidt ud. En voksen kan stadig finde den her:
field-x = x
field-y = y
field-radius = Radius, mm
field-length = Længde, mm
field-breadth = Bredde, mm
field-thickness = Tykkelse, mm
field-width = Bredde, mm
field-height = Højde, mm
field-angle = Vinkel
field-heading = Retning
field-brightness = Lysstyrke
field-seconds = Runde, s
colour-red = Rød
colour-orange = Orange
colour-yellow = Gul
colour-lime = Lysegrøn
colour-green = Grøn
colour-blue = Blå
colour-purple = Lilla
colour-pink = Lyserød
colour-brown = Brun
colour-white = Hvid
colour-grey = Grå
colour-black = Sort
print = Print
print-count = { $sheets ->
        [one] Det fylder 1 ark og en oversigt.
       *[other] Det fylder { $sheets } ark og en oversigt.
    }
print-hint = Print i 100 %. Tomme ark springes over.
paper-a4 = A4
paper-letter = Letter
print-plan = Kun oversigt
print-all = Alle ark
printing = Tegner arkene…
cannot-print = Den kan ikke printes.

## Bodies

choose-body = Hvilken robot har du?
body-jeep = Jeep
body-jeep-note = Kun på skærmen
body-spike = SPIKE Prime
body-spike-note = Én æske
body-spike-line = SPIKE til streger
body-spike-line-note = To farvesensorer
body-inventor = Robot Inventor
body-inventor-note = Den kigger på gulvet
body-inventor-light = Inventor til lamper
body-inventor-light-note = Den leder efter lys
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

## Starter populations, and things to practise

choose-starters = Skal nogle kloge robotter komme på besøg?
no-starters = Ingen gæster
task-explore = Opdagere
task-avoid = Kører udenom
task-line = Følger streger
task-wall = Følger mure
task-light = Finder lys
task-line-unsuited = Ingen streg her
task-light-unsuited = Ingen lampe her
task-unsensed = Ikke til denne robot

## Breeding

home = Hjem
back = Tilbage
round = Runde { $number }
undo = Fortryd
redo = Gør igen
dice = Nye robotter
pause = Pause
play = Kør
again = Igen
fast = Hurtigt
skip = Til slut
pick-parents = Vælg forældre
breed = Klæk æg
robot = Robot { $number }
enlarge = Se på robot { $number }
teach-robot = Træn robot { $number }
more-things = Mere
mark-favourite = Din favorit
mark-visitor = Gæst
mark-new-body = Ny krop
mark-taught = Trænet
take-back = Fravælg robot { $number }
child-of = Unge af { $name }
parents = Forældre
tap-here = Tryk her

## The view

view-2d = 2D
view-3d = 3D
camera = Kamera
shot-whole = Se alt
shot-follow = Følg
shot-ride = Kør med
orbit-left = Gå venstre om
orbit-right = Gå højre om
orbit-up = Se højere oppefra
orbit-down = Se længere nedefra
zoom-in = Tættere på
zoom-out = Længere væk

## Challenges

challenge-flag = Hen til flaget
challenge-flag-prompt = Kør hen til flaget.
challenge-moth = Natsværmer
challenge-moth-prompt = Find lampen, og bliv ved den.
challenge-garage = Parkering
challenge-garage-prompt = Parkér i garagen.
challenge-laps = Tre omgange
challenge-laps-prompt = Ræs rundt på banen.
challenge-coins = Møntjagt
challenge-coins-prompt = Saml mønterne.
challenge-tour = Alle værelser
challenge-tour-prompt = Besøg alle værelser.
challenge-slalom = Slalom
challenge-slalom-prompt = Sno dig mellem keglerne.
challenge-eggs = Pas på æggene
challenge-eggs-prompt = Tag mønterne. Stød ikke på.
challenge-lava = Varm lava
challenge-lava-prompt = Kom over uden at røre lavaen.
challenge-maze = Labyrinten
challenge-maze-prompt = Find vej igennem.
challenge-memory = Husk det!
challenge-memory-prompt = Kørt over måtten? Til højre. Ellers til venstre.
rule-every-start = Alle starter
rule-reach = Nå frem
rule-route = Nå til { $count }
rule-visits = Find { $count }
rule-time = På { $count } s
rule-stay = Bliv i { $count } s
rule-keep-out = Hold dig væk
rule-bumps = { $count ->
        [0] Ingen bump
       *[other] Bump: { $count }
    }
rule-laps = { $count ->
        [one] 1 omgang
       *[other] { $count } omgange
    }
stars-won = { $won } af { $all } stjerner
triumph = { $name } klarede det!
see-winner = Se
next-challenge = Næste udfordring

## The race

race = Ræs
choose-racers = Hvem skal køre ræs?
choose-course = Hvor skal de køre ræs?
race-won = { $name } vinder!
race-place = Nr. { $place }: { $name }

## One robot, large

previous = Forrige
next = Næste
pick = Vælg
keep = Behold
kept = Beholdt
name-robot = Giv din robot et navn
another-name = Andet navn
cancel = Annuller
ok = OK
see-it-think = Se den tænke
sensor-allowance = { $levels } trin, hvert { $seconds } s
scrub = Vælg et øjeblik
link-adds = Mere
link-holds-back = Mindre
links-changed = { $count ->
        [one] 1 ændring
       *[other] { $count } ændringer
    }
parents-trail = Spor fra { $name }

## Teaching

teach = Træn
bad = Dårligt
good = Godt
turn = Drej
replay = Se igen
put-robot = Sæt robotten her
teach-hint = Forkert? Tryk Dårligt.
put-hint = Tryk på gulvet for at flytte den.
praised = Det husker den.
changed = Dit tryk ændrede:
sense-bumper = Bump
sense-floor = Gulv
sense-light = Lys
sense-proximity = Øjne
sense-habit = Vane

## The family

family = Stamtræ
ancestor = Runde { $round }, robot { $number }
branch = Fortsæt herfra
first = Første
earlier = Før
later = Senere
latest = Nyeste
move = Flyt
choose-new-arena = Hvor skal familien flytte hen?
living-here = Du er her
practise = Lad dem øve
choose-practice = Hvad skal de øve sig i?
my-taste = Det, jeg kan lide
no-taste = Vælg først en robot
practising = De øver sig…
stop = Stop

## To a real robot

to-brick = Til LEGO
other-body = Anden robot
refitting = Lærer sin nye krop at kende…
before-move = Før
after-move = I din LEGO robot
likeness = Vaner: { $percent } % ens
sense-kept = Som før
sense-changed = Ændret
sense-new = Ny
sense-missing = Mangler
sense-partly-missing = Nogle mangler
plug-in = Sæt den til sådan
left-motor = Venstre motor
right-motor = Højre motor
force-sensor = Kraftsensor
touch-sensor = Tryksensor
colour-sensor = Farvesensor
light-sensor = Lyssensor
distance-sensor = Afstandssensor
ultrasonic-sensor = Ultralydssensor
plug-right = Port { $port } er rigtig
plug-wrong = Port { $port } er forkert
slot = Plads
earlier-slot = Forrige plads
later-slot = Næste plads
slot-overwritten = Det, der er på plads { $slot } nu, bliver slettet.
name-overwritten = Et program med samme navn bliver slettet.
send = Send
sending = Sender…
sent = Sendt! Start den sådan her:
start-unplug = Tag kablet ud. Sæt den på gulvet.
start-arrows = Tryk på pilene, til du ser { $slot }.
start-middle = Tryk på knappen i midten.
start-ev3-tab = Gå til fane nummer to.
start-nxt-menu = Åbn My Files og så Software files.
start-find = Find { $name }.
start-orange = Tryk to gange på den orange knap.
start-put-down = Sæt den på gulvet.
start-prgm = Tryk på Prgm, til du ser { $slot }.
start-run = Tryk på Run.
try-again = Prøv igen
send-anyway = Send alligevel
failed = Det blev ikke sendt.
failed-none-found = Er din robot tændt og sat til?
failed-several = Sæt kun én robot til.
failed-port = Der er ingen forbindelse til din robot.
failed-permission = Bed en voksen om hjælp.
failed-busy = Luk LEGO appen.
failed-firmware = Klodsen har anden software. Spørg en voksen.
failed-plugs = Et kabel sidder forkert.
failed-refused = Din robot sagde nej.
failed-silent = Din robot svarer ikke.
failed-unplugged = Kablet faldt ud.
cannot-write-program = Robotten passer ikke til klodsen.
port = Port
choose-port = Hvilken port er klodsen på?
port-usb = Lad feltet være tomt, så bliver en hub på USB fundet af sig selv.
port-bluetooth = Par klodsen via Bluetooth (PIN 1234). Vælg eller skriv så dens udgående port.
port-tower = Sæt det infrarøde tårn til. Vælg eller skriv så dets port.
look-again = Søg igen
test-drive = Prøvetur
what-did-it-do = Hvad gjorde den?
saw-forward-left = Frem, venstre
saw-forward-right = Frem, højre
saw-backward = Baglæns
saw-spin-left = Snurrer venstre
saw-spin-right = Snurrer højre
motors-changed = Motorerne er ændret. Kør prøveturen igen.
build-sheet = Byggeark
save-program = Gem fil
choose-software = Hvilken software har klodsen?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor eller SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = LEGOs egen
program-ev3dev-py = ev3dev
program-nxt-rxe = LEGOs egen
program-nxt-nxc = NXC-kode
program-rcx-rcx = LEGOs egen
program-rcx-nqc = NQC-kode
file-saved = Den er gemt her:
levels = Lysværdier
levels-title = Hvad måler din rigtige sensor?
level-black = På sort
level-white = På hvidt
level-dark = I mørke
level-bright = Ved lampen
level-step = med { $step }
usual-levels = Som normalt
calibrate = Lad robotten selv måle
calibrate-hint = Først drejer den en gang rundt. Start den på stregen eller ved lampen.
floor-check = Gulvtjek
floor-check-title = Klar til gulvet?
floor-ready = Ja! Den gør nok det samme på gulvet.
floor-unready = På gulvet gør den måske noget andet.
floor-alike = { $alike } af { $all } vakkelvorne kopier gør det samme.

## The sensor lab

lab = Sensorlab
phototaxis = Find lampen
pursuit = Jagt
species-seeker = Søger
species-predator = Jæger
species-prey = Bytte
speed-of = { $who }: fart
slower = { $who } langsommere
faster = { $who } hurtigere
go = Start
generation = Generation { $number }
slide-generation = Vælg en generation
fitness = Så gode er de
dependence = { $who }: hver sensors andel
senses-key = Rød mærker mure, resten ser lys. Jo større, jo mere af budgettet. Et blink er et kig.
drag-the-lamp = Træk lampen, eller tryk, hvor den skal hen.
be-the-prey = Vær byttet
steer-hint = Tryk, hvor du vil flygte hen, eller brug pilene.
free-for = Fri i { $seconds } s

## Shelves

no-robots-in-folder = Der er ingen robotter i denne mappe.
no-robots = Her venter de robotter, du beholder.
no-games = Her venter dine spil.
play-with-them = Spil
look-at = Se på { $name }
saved-game = { $arena }, runde { $number }
page = { $page } af { $pages }

## Settings

about-breeding = Klækning
about-computer = Denne computer
variation = Unger kan også få
grow-brain = Større hjerner
evolve-body = Nye kroppe
sensor-budget = Nye sanser
motion = Animationer
lively = Livlige
calm = Rolige
arenas-offered = Baner at spille på
all-arenas = Alle
only-our-arenas = Kun vores
hints = Hånden, der peger
hints-again = Vis mig det igen
class-seed = Klassens tal
class-seed-none = Intet: hvert spil er forskelligt
class-seed-clear = Ryd
rule = Klækning og træning
helped = Med hjælp
classic = Klassisk
run-order = Robotterne kører
together = Alle på én gang
one-by-one = Én ad gangen
population = Robotter i hver runde
population-later = Det gælder fra næste runde.
fewer = Færre
more = Flere
saved-in = Dit arbejde gemmes i { $folder }

## When something goes wrong

not-saved = Ikke gemt
save-failed = Dit arbejde kunne ikke gemmes. Bed en voksen om hjælp.
save-copied = Filen blev ændret et andet sted eller er låst. Dit arbejde er nu gemt som en kopi.
closing-unsaved = Dit arbejde er ikke gemt endnu. Bed en voksen om hjælp. Hvis du lukker igen, går det tabt.
one-moment = Et øjeblik…
file-damaged = En gemt fil var gået i stykker. Den er lagt til side, ikke smidt ud.
file-set-aside = Den hedder nu { $file }
file-newer = En gemt fil er fra en nyere Hatchbot. Den er ikke blevet rørt.
file-misplaced = En fil ligger i den forkerte mappe. Den er ikke blevet rørt.
file-unreadable = En gemt fil kunne ikke åbnes.
drop-refused = Filen kan ikke åbnes.
cannot-start = De robotter kan ikke spille her.
no-home = Hatchbot fandt ingen mappe at gemme i. Angiv en med HATCHBOT_HOME.
no-display = Hatchbot kunne ikke åbne et vindue: Der er ingen skærm, eller der mangler et nødvendigt bibliotek. Start det fra et skrivebord. På Linux kræver det X11 eller XWayland samt libxkbcommon-x11. Kommandoerne i `hatchbot --help` kræver ingen skærm.
no-graphics = Hatchbot kunne ikke finde et grafikkort at tegne med. Installér eller opdatér grafikdriveren; på Linux virker Mesas Vulkan-drivere også uden grafikkort. Kommandoerne i `hatchbot --help` kræver ingen grafik.
system-said = Systemet sagde: { $cause }

## The workshop

workshop = Værksted
choose-base = Hvad vil du bygge på?
base-ports = Op til { $count } sensorer
body-unnamed = Min model
workbench = Robotten
use-body = Brug den
drive-body = Kør
build-on = Byg
other-arena = Andet sted
spare-parts = Flere dele
numbered-sensor = { $sense } { $number }
wheel-size = Hjul: { $mm } mm
track-size = { $studs } knopper bred
use-port = Port { $port }
shift-ahead = Flyt frem
shift-back = Flyt tilbage
shift-left = Flyt til venstre
shift-right = Flyt til højre
hint-build = Sæt en sensor på, eller tryk på en.
snag-no-part = Den er ikke i æsken.
snag-no-port = Alle porte er optaget.
snag-no-room = Det er der ikke plads til.
drive-hint = Tryk, hvor du vil hen, eller brug pilene.
sensor-reads = { $sensor }: { $percent } %
really-throw-body-away = Vil du smide modellen ud?
body-broken = Der er en fejl i en models fil.
starters-growing = De vokser…

## Sharing, and the browser

share = Del
share-work = Tag dit arbejde med
download-all = Hent alt
download = Hent
download-one = Hent { $name }
downloaded = Den ligger i dine overførsler:
open-files = Åbn en fil
drop-hint = Træk filen ind i spillet for at få dit arbejde tilbage.
restored = Dit arbejde er tilbage.
make-link = Lav et link
your-link = Her er dit link
copied = Kopieret
no-link = Det kan ikke være i et link.
link-refused = Linket kan ikke åbnes. Bed om det igen, og kopiér det hele.
class-link = Klasselink
class-gets = Alle, der åbner linket, får:
class-joined = Alt er klar til din klasse.
saved-in-browser = Dit arbejde gemmes i denne browser.
store-full = Browseren har ikke plads til dit arbejde. Tryk på Del og så Hent alt, før du går.
store-blocked = Denne browser gemmer ikke dit arbejde. Tryk på Del og så Hent alt, før du går.
no-serial = Denne browser kan ikke nå klodsen. Hent programmet, eller brug Chrome eller Edge.
