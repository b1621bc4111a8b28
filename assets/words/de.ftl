# German. Written by a language model, and not checked by a native speaker.

title = Hatchbot

## The start screen

challenges = Aufgaben
free-play = Freies Spiel
sound-on = Ton an
sound-off = Ton aus
choose-player = Wer spielt?
new-player = Neuer Spieler
carry-on = Weiter
my-robots = Meine Roboter
my-games = Meine Spiele
settings = Optionen
arena-obstacles = Hindernisse
arena-roads = Zwei Wege
arena-loop = Rennbahn
arena-lamp = Lampe
arena-rooms = Zimmer
arena-unnamed = Meine Arena
with-kept-robots = { $count ->
        [one] Mit deinem Roboter
       *[other] Mit deinen { $count } Robotern
    }

cannot-see-lamp = Sieht keine Lampen
cannot-see-line = Sieht keine Linien

draw-arena = Neue Arena
edit-arena = { $name } ändern
next-page = Mehr zeigen
arena-broken = Die Datei der Arena hat einen Fehler.
arena-warned = Die Arena-Datei hat vielleicht einen Fehler.

## The editor

arena-copy = { $name } von mir
arena-floor = Die Arena
play-here = Hier spielen
snap = Raster
other-driver = Anderer Fahrer
tool-hand = Schieben
tool-eraser = Radieren
tool-post = Säule
tool-block = Klotz
tool-wall = Wand
tool-shape = Form
tool-line = Linie
tool-spot = Fleck
tool-lamp = Lampe
tool-start = Start
hint-choose = Tippe etwas an.
hint-move = Tippe, wo es hin soll.
hint-erase = Tippe an, was weg soll.
hint-place = Tippe den Boden an.
hint-draw = Zeichne oder tippe jede Ecke an.
hint-go-on = Tippe auf die nächste Ecke oder Fertig.
edit-refused = Das geht nicht: { $why }.
turn-left = Links
turn-right = Rechts
smaller = Kleiner
bigger = Größer
copy = Kopieren
delete = Löschen
done = Fertig
narrower = Schmaler
wider = Breiter
shorter = Niedriger
taller = Höher
arena-name = Name
arena-challenge = Aufgabe
throw-away = Wegwerfen
really-throw-away = Die ganze Arena wegwerfen?
keep-arena = Behalten
put-in-bin = Weggeworfen. Erwachsene finden die Datei noch hier:
field-x = x
field-y = y
field-radius = Radius, mm
field-length = Länge, mm
field-breadth = Breite, mm
field-thickness = Dicke, mm
field-width = Breite, mm
field-height = Höhe, mm
field-angle = Winkel
field-heading = Richtung
field-brightness = Helligkeit
field-seconds = Runde, s
colour-red = Rot
colour-orange = Orange
colour-yellow = Gelb
colour-lime = Hellgrün
colour-green = Grün
colour-blue = Blau
colour-purple = Lila
colour-pink = Rosa
colour-brown = Braun
colour-white = Weiß
colour-grey = Grau
colour-black = Schwarz
print = Drucken
print-count = { $sheets ->
        [one] Das ist 1 Blatt und ein Plan.
       *[other] Das sind { $sheets } Blätter und ein Plan.
    }
print-hint = Drucke mit 100 %. Leere Blätter fallen weg.
paper-a4 = A4
paper-letter = Letter
print-plan = Nur den Plan
print-all = Alle Blätter
printing = Die Blätter entstehen …
cannot-print = Drucken geht nicht.

## Bodies

choose-body = Welchen Roboter hast du?
body-jeep = Jeep
body-jeep-note = Nur am Bildschirm
body-spike = SPIKE Prime
body-spike-note = Ein Kasten
body-spike-line = SPIKE für Linien
body-spike-line-note = Zwei Farbsensoren
body-inventor = Robot Inventor
body-inventor-note = Er schaut auf den Boden
body-inventor-light = Inventor für Lampen
body-inventor-light-note = Er sucht das Licht
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

## Starter populations, and things to practise

choose-starters = Sollen schlaue Roboter zu Besuch kommen?
no-starters = Keine Gäste
task-explore = Entdecker
task-avoid = Ausweich-Profis
task-line = Linienfolger
task-wall = Wandfolger
task-light = Lichtsucher
task-line-unsuited = Keine Linie da
task-light-unsuited = Keine Lampe da
task-unsensed = Das kann er nicht

## Breeding

home = Menü
back = Zurück
round = Runde { $number }
undo = Rückgängig
redo = Vorwärts
dice = Neue Roboter
pause = Pause
play = Los
again = Nochmal
fast = Schnell
skip = Ans Ende
pick-parents = Wähle Eltern
breed = Ausbrüten
robot = Roboter { $number }
enlarge = Roboter { $number } ansehen
teach-robot = Roboter { $number } trainieren
more-things = Mehr
mark-favourite = Dein Liebling
mark-visitor = Gast
mark-new-body = Neuer Körper
mark-taught = Trainiert
take-back = Roboter { $number } abwählen
child-of = Baby von { $name }
parents = Eltern
tap-here = Tippe hier

## The view

view-2d = 2D
view-3d = 3D
camera = Kamera
shot-whole = Alles
shot-follow = Folgen
shot-ride = Mitfahren
orbit-left = Links herum gehen
orbit-right = Rechts herum gehen
orbit-up = Von weiter oben schauen
orbit-down = Von weiter unten schauen
zoom-in = Näher
zoom-out = Weiter weg

## Challenges

challenge-flag = Zur Fahne
challenge-flag-prompt = Fahr zur Fahne.
challenge-moth = Motte
challenge-moth-prompt = Finde die Lampe und bleib dort.
challenge-garage = Einparken
challenge-garage-prompt = Parke in der Garage.
challenge-laps = Dreimal herum
challenge-laps-prompt = Flitz um die Rennbahn.
challenge-coins = Münzjagd
challenge-coins-prompt = Sammle die Münzen.
challenge-tour = Alle Zimmer
challenge-tour-prompt = Besuche jedes Zimmer.
challenge-slalom = Slalom
challenge-slalom-prompt = Fahr Slalom um die Hütchen.
challenge-eggs = Vorsicht, Eier!
challenge-eggs-prompt = Hol die Münzen. Stoß nie an.
challenge-lava = Heiße Lava
challenge-lava-prompt = Fahr rüber, aber nicht in die Lava.
challenge-maze = Das Labyrinth
challenge-maze-prompt = Finde den Weg hindurch.
challenge-memory = Merk es dir!
challenge-memory-prompt = Über die Matte gefahren? Dann rechts, sonst links.
rule-every-start = Jeder Start
rule-reach = Komm an
rule-route = Komm bis { $count }
rule-visits = Finde { $count }
rule-time = In { $count } s
rule-stay = Bleib { $count } s
rule-keep-out = Bleib weg
rule-bumps = { $count ->
        [0] Stoß nie an
       *[other] Stöße: { $count }
    }
rule-laps = { $count ->
        [one] 1-mal rum
       *[other] { $count }-mal rum
    }
stars-won = { $won } von { $all } Sternen
triumph = Geschafft, { $name }!
see-winner = Ansehen
next-challenge = Nächste Aufgabe

## The race

race = Rennen
choose-racers = Wer fährt mit?
choose-course = Wo ist das Rennen?
race-won = { $name } gewinnt!
race-place = Platz { $place }: { $name }

## One robot, large

previous = Davor
next = Weiter
pick = Wählen
keep = Behalten
kept = Gehört dir
name-robot = Wie soll er heißen?
another-name = Anderer Name
cancel = Abbrechen
ok = OK
see-it-think = Was denkt er?
sensor-allowance = { $levels } Stufen, alle { $seconds } s
scrub = Wähle einen Moment
link-adds = Mehr
link-holds-back = Weniger
links-changed = { $count ->
        [one] 1 Änderung
       *[other] { $count } Änderungen
    }
parents-trail = Spur von { $name }

## Teaching

teach = Trainieren
bad = Falsch
good = Gut
turn = Drehen
replay = Rückblick
put-robot = Setz den Roboter hierhin
teach-hint = Fehler? Drück Falsch.
put-hint = Tippe, wo er hin soll.
praised = Das merkt er sich.
changed = Das hat sich geändert:
sense-bumper = Stöße
sense-floor = Boden
sense-light = Licht
sense-proximity = Augen
sense-habit = Gewohnheit

## The family

family = Stammbaum
ancestor = Runde { $round }, Roboter { $number }
branch = Ab hier weiter
first = Anfang
earlier = Früher
later = Später
latest = Neueste
move = Umziehen
choose-new-arena = Wohin soll die Familie ziehen?
living-here = Du bist hier
practise = Allein üben
choose-practice = Was sollen sie üben?
my-taste = Was ich mag
no-taste = Wähle erst einen aus
practising = Sie üben …
stop = Stopp

## To a real robot

to-brick = Zu LEGO
other-body = Anderes Set
refitting = Er übt mit dem neuen Körper …
before-move = Vorher
after-move = In deinem LEGO Roboter
likeness = Verhalten: { $percent } % gleich
sense-kept = Gleich
sense-changed = Anders
sense-new = Neu
sense-missing = Fehlt
sense-partly-missing = Fehlt zum Teil
plug-in = Schließ ihn so an
left-motor = Linker Motor
right-motor = Rechter Motor
force-sensor = Kraftsensor
touch-sensor = Berührungssensor
colour-sensor = Farbsensor
light-sensor = Lichtsensor
distance-sensor = Abstandssensor
ultrasonic-sensor = Ultraschallsensor
plug-right = Anschluss { $port } stimmt
plug-wrong = Anschluss { $port } ist falsch
slot = Platz
earlier-slot = Platz davor
later-slot = Platz danach
slot-overwritten = Was jetzt auf Platz { $slot } ist, geht verloren.
name-overwritten = Ein Programm mit diesem Namen geht verloren.
send = Senden
sending = Sendet …
sent = Gesendet! So startest du ihn:
start-unplug = Kabel ab. Stell ihn auf den Boden.
start-arrows = Drück die Pfeile, bis du { $slot } siehst.
start-middle = Drück die Taste in der Mitte.
start-ev3-tab = Geh zum zweiten Reiter.
start-nxt-menu = Öffne My Files, dann Software files.
start-find = Suche { $name }.
start-orange = Drück zweimal die orange Taste.
start-put-down = Stell ihn auf den Boden.
start-prgm = Drück Prgm, bis du { $slot } siehst.
start-run = Drück Run.
try-again = Nochmal
send-anyway = Trotzdem senden
failed = Nicht gesendet.
failed-none-found = Ist dein Roboter an und angeschlossen?
failed-several = Schließ nur einen Roboter an.
failed-port = Dein Roboter ist nicht erreichbar.
failed-permission = Lass dir von Erwachsenen helfen.
failed-busy = Schließ die LEGO App.
failed-firmware = Der Stein hat andere Software. Frag Erwachsene.
failed-plugs = Ein Kabel steckt falsch.
failed-refused = Dein Roboter sagt Nein.
failed-silent = Dein Roboter antwortet nicht.
failed-unplugged = Das Kabel ist ab.
cannot-write-program = Dieser Roboter passt nicht zum Stein.
port = Anschluss
choose-port = An welchem Anschluss ist der Stein?
port-usb = Lass das Feld leer, dann wird ein Hub an USB von selbst gefunden.
port-bluetooth = Kopple den Stein über Bluetooth (PIN 1234). Dann wähle seinen ausgehenden Anschluss oder gib ihn ein.
port-tower = Steck den Infrarot-Turm ein. Wähle den Anschluss oder gib ihn ein.
look-again = Neu suchen
test-drive = Probefahrt
what-did-it-do = Was hat er gemacht?
saw-forward-left = Linkskurve
saw-forward-right = Rechtskurve
saw-backward = Rückwärts
saw-spin-left = Kreiselt links
saw-spin-right = Kreiselt rechts
motors-changed = Die Motoren sind umgestellt. Mach noch eine Probefahrt.
build-sheet = Bauplan
save-program = Speichern
choose-software = Welche Software hat der Stein?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor oder SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = Die von LEGO
program-ev3dev-py = ev3dev
program-nxt-rxe = Die von LEGO
program-nxt-nxc = NXC-Code
program-rcx-rcx = Die von LEGO
program-rcx-nqc = NQC-Code
file-saved = Hier gespeichert:
levels = Lichtwerte
levels-title = Was misst dein echter Sensor?
level-black = Auf Schwarz
level-white = Auf Weiß
level-dark = Im Dunkeln
level-bright = An der Lampe
level-step = um { $step }
usual-levels = Übliche Werte
calibrate = Der Roboter misst selbst
calibrate-hint = Er dreht sich erst einmal im Kreis. Starte ihn auf der Linie oder an der Lampe.
floor-check = Bodentest
floor-check-title = Bereit für den Boden?
floor-ready = Ja! So sollte er auch am Boden fahren.
floor-unready = Am Boden fährt er vielleicht anders.
floor-alike = Wackelige Kopien, die genauso fahren: { $alike } von { $all }.

## The sensor lab

lab = Sensorlabor
phototaxis = Finde die Lampe
pursuit = Jagd
species-seeker = Sucher
species-predator = Jäger
species-prey = Beute
speed-of = { $who }: Tempo
slower = { $who } langsamer
faster = { $who } schneller
go = Los
generation = Generation { $number }
slide-generation = Wähle eine Generation
fitness = So gut sind sie
dependence = { $who }: Anteil jedes Sensors
senses-key = Rot fühlt Wände, der Rest sieht Licht. Größer heißt: mehr vom Vorrat. Jedes Blinken ist ein Blick.
drag-the-lamp = Zieh die Lampe oder tippe, wo sie hin soll.
be-the-prey = Sei die Beute
steer-hint = Tippe, wohin du fliehst, oder nimm die Pfeile.
free-for = Seit { $seconds } s frei

## Shelves

no-robots-in-folder = In diesem Ordner sind keine Roboter.
no-robots = Hier warten die Roboter, die du behältst.
no-games = Hier warten deine Spiele.
play-with-them = Spielen
look-at = { $name } ansehen
saved-game = { $arena }, Runde { $number }
page = { $page } von { $pages }

## Settings

about-breeding = Ausbrüten
about-computer = Dieser Computer
variation = Babys dürfen auch haben
grow-brain = Größere Gehirne
evolve-body = Neue Körper
sensor-budget = Neue Sinne
motion = Bewegte Bilder
lively = Lebhaft
calm = Ruhig
arenas-offered = Arenen zum Spielen
all-arenas = Alle
only-our-arenas = Nur unsere
hints = Die Zeigehand
hints-again = Zeig’s mir nochmal
class-seed = Klassenzahl
class-seed-none = Keine: Jedes Spiel ist anders
class-seed-clear = Löschen
rule = Ausbrüten und Training
helped = Mit Hilfe
classic = Klassisch
run-order = Die Roboter fahren
together = Alle zusammen
one-by-one = Einzeln
population = Roboter pro Runde
population-later = Das gilt ab der nächsten Runde.
fewer = Weniger
more = Mehr
saved-in = Deine Sachen liegen in { $folder }

## When something goes wrong

not-saved = Ungespeichert
save-failed = Das Speichern hat nicht geklappt. Lass dir von Erwachsenen helfen.
save-copied = Die Datei wurde woanders geändert oder ist gesperrt. Deine Arbeit ist jetzt als Kopie gespeichert.
closing-unsaved = Deine Arbeit ist noch nicht gespeichert. Lass dir von Erwachsenen helfen. Wenn du noch einmal schließt, ist sie weg.
one-moment = Einen Moment …
file-damaged = Eine gespeicherte Datei war kaputt. Sie wurde beiseitegelegt, nicht weggeworfen.
file-set-aside = Sie heißt jetzt { $file }
file-newer = Eine Datei stammt von einem neueren Hatchbot. Sie bleibt, wie sie ist.
file-misplaced = Eine Datei liegt im falschen Ordner. Sie bleibt, wie sie ist.
file-unreadable = Eine Datei ließ sich nicht öffnen.
drop-refused = Die Datei lässt sich nicht öffnen.
cannot-start = Diese Roboter können hier nicht spielen.
no-home = Hatchbot hat keinen Ordner zum Speichern gefunden. Gib mit HATCHBOT_HOME einen an.
no-display = Hatchbot konnte kein Fenster öffnen: Es gibt keinen Bildschirm, oder eine nötige Bibliothek fehlt. Starte es von einem Desktop aus. Unter Linux braucht es X11 oder XWayland sowie libxkbcommon-x11. Die Befehle in `hatchbot --help` brauchen keinen Bildschirm.
no-graphics = Hatchbot hat keinen Grafikadapter zum Zeichnen gefunden. Installiere oder aktualisiere den Grafiktreiber; unter Linux laufen die Vulkan-Treiber von Mesa auch ohne Grafikkarte. Die Befehle in `hatchbot --help` brauchen keine Grafik.
system-said = Das System meldet: { $cause }

## The workshop

workshop = Werkstatt
choose-base = Worauf willst du bauen?
base-ports = Bis zu { $count } Sensoren
body-unnamed = Mein Modell
workbench = Der Roboter
use-body = Nehmen
drive-body = Fahren
build-on = Bauen
other-arena = Anderer Ort
spare-parts = Mehr Teile
numbered-sensor = { $sense } { $number }
wheel-size = Räder: { $mm } mm
track-size = { $studs } Noppen breit
use-port = Anschluss { $port }
shift-ahead = Nach vorn
shift-back = Nach hinten
shift-left = Nach links
shift-right = Nach rechts
hint-build = Bau einen Sensor an oder wähle einen.
snag-no-part = Das ist nicht im Kasten.
snag-no-port = Alle Anschlüsse sind belegt.
snag-no-room = Dafür ist kein Platz.
drive-hint = Tippe auf dein Ziel oder nimm die Pfeile.
sensor-reads = { $sensor }: { $percent } %
really-throw-body-away = Dieses Modell wegwerfen?
body-broken = Eine Modell-Datei hat einen Fehler.
starters-growing = Sie wachsen …

## Sharing, and the browser

share = Teilen
share-work = Nimm deine Sachen mit
download-all = Alles herunterladen
download = Herunterladen
download-one = { $name } herunterladen
downloaded = Es liegt bei deinen Downloads:
open-files = Datei öffnen
drop-hint = Zieh die Datei ins Spiel, und alles ist wieder da.
restored = Deine Sachen sind wieder da.
make-link = Link machen
your-link = Hier ist dein Link
copied = Kopiert
no-link = Das passt nicht in einen Link.
link-refused = Dieser Link lässt sich nicht öffnen. Frag noch einmal danach und kopiere ihn ganz.
class-link = Klassenlink
class-gets = Wer den Link öffnet, bekommt:
class-joined = Alles bereit für deine Klasse.
saved-in-browser = Deine Sachen werden in diesem Browser gespeichert.
store-full = Der Browser hat keinen Platz für deine Sachen. Tippe zum Schluss auf Teilen und Alles herunterladen.
store-blocked = Dieser Browser speichert nichts. Tippe zum Schluss auf Teilen und Alles herunterladen.
no-serial = Dieser Browser erreicht den Stein nicht. Lade das Programm herunter oder nimm Chrome oder Edge.
