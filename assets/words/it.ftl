# Italian. Written by a language model, and not checked by a native speaker.

title = Hatchbot

## The start screen

challenges = Sfide
free-play = Gioco libero
sound-on = Suono
sound-off = Muto
choose-player = Chi gioca?
new-player = Altro giocatore
carry-on = Continua
my-robots = I miei robot
my-games = I miei giochi
settings = Opzioni
arena-obstacles = Ostacoli
arena-roads = Due strade
arena-loop = Circuito
arena-lamp = Lampada
arena-rooms = Stanze
arena-unnamed = La mia arena
with-kept-robots = { $count ->
        [one] Con il tuo robot
       *[other] Con i tuoi { $count } robot
    }

cannot-see-lamp = Non vede le lampade
cannot-see-line = Non vede le linee

draw-arena = Nuova arena
edit-arena = Modifica { $name }
next-page = Vedi altro
arena-broken = C’è un errore nel file dell’arena.
arena-warned = Forse c’è una svista nel file dell’arena.

## The editor

arena-copy = { $name } a modo mio
arena-floor = L’arena
play-here = Gioca qui
snap = Calamita
other-driver = Altro pilota
tool-hand = Sposta
tool-eraser = Gomma
tool-post = Palo
tool-block = Blocco
tool-wall = Muro
tool-shape = Forma
tool-line = Linea
tool-spot = Macchia
tool-lamp = Lampada
tool-start = Partenza
hint-choose = Tocca un oggetto.
hint-move = Tocca dove deve andare.
hint-erase = Tocca ciò che vuoi cancellare.
hint-place = Tocca il pavimento.
hint-draw = Disegna o tocca ogni angolo.
hint-go-on = Tocca il prossimo angolo, o Fatto.
edit-refused = Così non si può: { $why }.
turn-left = Sinistra
turn-right = Destra
smaller = Riduci
bigger = Ingrandisci
copy = Copia
delete = Cancella
done = Fatto
narrower = Stringi
wider = Allarga
shorter = Accorcia
taller = Allunga
arena-name = Nome
arena-challenge = Sfida
throw-away = Butta via
really-throw-away = Buttare via tutta l’arena?
keep-arena = Tieni
put-in-bin = È nel cestino. Un adulto può ancora trovare il file qui:
field-x = x
field-y = y
field-radius = Raggio, mm
field-length = Lunghezza, mm
field-breadth = Larghezza, mm
field-thickness = Spessore, mm
field-width = Larghezza, mm
field-height = Altezza, mm
field-angle = Angolo
field-heading = Direzione
field-brightness = Luminosità
field-seconds = Turno, s
colour-red = Rosso
colour-orange = Arancione
colour-yellow = Giallo
colour-lime = Verde chiaro
colour-green = Verde
colour-blue = Blu
colour-purple = Viola
colour-pink = Rosa
colour-brown = Marrone
colour-white = Bianco
colour-grey = Grigio
colour-black = Nero
print = Stampa
print-count = { $sheets ->
        [one] Serve 1 foglio, più una mappa.
       *[other] Servono { $sheets } fogli, più una mappa.
    }
print-hint = Stampa al 100%. I fogli vuoti vengono saltati.
paper-a4 = A4
paper-letter = Letter
print-plan = Solo la mappa
print-all = Tutti i fogli
printing = Disegno i fogli…
cannot-print = Non si può stampare.

## Bodies

choose-body = Quale robot hai?
body-jeep = Jeep
body-jeep-note = Solo sullo schermo
body-spike = SPIKE Prime
body-spike-note = Una scatola
body-spike-line = SPIKE per linee
body-spike-line-note = Due sensori di colore
body-inventor = Robot Inventor
body-inventor-note = Guarda il pavimento
body-inventor-light = Inventor per lampade
body-inventor-light-note = Cerca la luce
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

## Starter populations, and things to practise

choose-starters = Invitiamo dei robot in gamba?
no-starters = Niente ospiti
task-explore = Esploratori
task-avoid = Schiva-ostacoli
task-line = Segui-linea
task-wall = Segui-muro
task-light = Cerca-luce
task-line-unsuited = Niente linea
task-light-unsuited = Niente lampada
task-unsensed = Non per questo robot

## Breeding

home = Menu
back = Indietro
round = Turno { $number }
undo = Annulla
redo = Ripeti
dice = Nuovi robot
pause = Pausa
play = Vai
again = Ancora
fast = Veloce
skip = Salta
pick-parents = Scegli i genitori
breed = Fai nascere
robot = Robot { $number }
enlarge = Guarda il robot { $number }
teach-robot = Insegna al robot { $number }
more-things = Altro
mark-favourite = Il tuo preferito
mark-visitor = Ospite
mark-new-body = Corpo nuovo
mark-taught = Ha imparato
take-back = Togli il robot { $number }
child-of = Cucciolo di { $name }
parents = Genitori
tap-here = Tocca qui

## The view

view-2d = 2D
view-3d = 3D
camera = Vista
shot-whole = Tutto
shot-follow = Segui
shot-ride = A bordo
orbit-left = Gira verso sinistra
orbit-right = Gira verso destra
orbit-up = Guarda da più in alto
orbit-down = Guarda da più in basso
zoom-in = Più vicino
zoom-out = Più lontano

## Challenges

challenge-flag = Alla bandiera
challenge-flag-prompt = Vai alla bandiera.
challenge-moth = Falena
challenge-moth-prompt = Trova la lampada e resta lì.
challenge-garage = Parcheggio
challenge-garage-prompt = Parcheggia nel garage.
challenge-laps = Tre giri
challenge-laps-prompt = Corri sul circuito.
challenge-coins = Caccia all’oro
challenge-coins-prompt = Raccogli le monete.
challenge-tour = Tutte le stanze
challenge-tour-prompt = Visita ogni stanza.
challenge-slalom = Slalom
challenge-slalom-prompt = Vai a zigzag tra i coni.
challenge-eggs = Salva le uova
challenge-eggs-prompt = Prendi le monete senza urti.
challenge-lava = Lava bollente
challenge-lava-prompt = Attraversa senza toccare la lava.
challenge-maze = Il labirinto
challenge-maze-prompt = Trova l’uscita.
challenge-memory = Ricorda!
challenge-memory-prompt = Passato sul tappeto? A destra. Se no, a sinistra.
rule-every-start = Ogni partenza
rule-reach = Arriva
rule-route = Arriva a { $count }
rule-visits = Trovane { $count }
rule-time = In { $count } s
rule-stay = Resta { $count } s
rule-keep-out = Non toccare
rule-bumps = { $count ->
        [0] Niente urti
       *[other] Urti: { $count }
    }
rule-laps = { $count ->
        [one] 1 giro
       *[other] { $count } giri
    }
stars-won = Stelle: { $won } su { $all }
triumph = Evviva { $name }!
see-winner = Guarda
next-challenge = Prossima sfida

## The race

race = Gara
choose-racers = Chi gareggia?
choose-course = Dove si gareggia?
race-won = Vince { $name }!
race-place = { $place }º posto: { $name }

## One robot, large

previous = Precedente
next = Avanti
pick = Scegli
keep = Tieni
kept = Tenuto
name-robot = Dai un nome al robot
another-name = Altro nome
cancel = Annulla
ok = OK
see-it-think = Come pensa
sensor-allowance = { $levels } livelli, ogni { $seconds } s
scrub = Scegli un momento
link-adds = Di più
link-holds-back = Di meno
links-changed = { $count ->
        [one] 1 modifica
       *[other] { $count } modifiche
    }
parents-trail = Scia di { $name }

## Teaching

teach = Insegna
bad = Male
good = Bene
turn = Gira
replay = Rivedi
put-robot = Metti qui il robot
teach-hint = Sbaglia? Premi Male.
put-hint = Tocca dove vuoi metterlo.
praised = Se lo ricorderà.
changed = Ecco cosa è cambiato:
sense-bumper = Urti
sense-floor = Suolo
sense-light = Luce
sense-proximity = Occhi
sense-habit = Abitudine

## The family

family = La famiglia
ancestor = Turno { $round }, robot { $number }
branch = Riparti da qui
first = Inizio
earlier = Prima
later = Dopo
latest = Fine
move = Trasloca
choose-new-arena = Dove trasloca la famiglia?
living-here = Sei qui
practise = Allenamento
choose-practice = In che cosa si allenano?
my-taste = I miei gusti
no-taste = Prima scegli un robot
practising = Si allenano…
stop = Stop

## To a real robot

to-brick = Al LEGO
other-body = Altro robot
refitting = Si abitua al nuovo corpo…
before-move = Prima
after-move = Nel tuo robot LEGO
likeness = Abitudini: simili al { $percent }%
sense-kept = Uguale
sense-changed = Cambia
sense-new = Novità
sense-missing = Manca
sense-partly-missing = Manca in parte
plug-in = Collegalo così
left-motor = Motore sinistro
right-motor = Motore destro
force-sensor = Sensore di forza
touch-sensor = Sensore di contatto
colour-sensor = Sensore di colore
light-sensor = Sensore di luce
distance-sensor = Sensore di distanza
ultrasonic-sensor = Sensore a ultrasuoni
plug-right = La porta { $port } è giusta
plug-wrong = La porta { $port } è sbagliata
slot = Casella
earlier-slot = Casella prima
later-slot = Casella dopo
slot-overwritten = Ciò che è nella casella { $slot } andrà perso.
name-overwritten = Un programma con questo nome andrà perso.
send = Invia
sending = Invio…
sent = Inviato! Fallo partire così:
start-unplug = Scollegalo. Mettilo a terra.
start-arrows = Premi le frecce finché vedi { $slot }.
start-middle = Premi il tasto centrale.
start-ev3-tab = Vai alla seconda scheda.
start-nxt-menu = Apri My Files, poi Software files.
start-find = Trova { $name }.
start-orange = Premi due volte il tasto arancione.
start-put-down = Mettilo a terra.
start-prgm = Premi Prgm finché vedi { $slot }.
start-run = Premi Run.
try-again = Riprova
send-anyway = Invia lo stesso
failed = Invio non riuscito.
failed-none-found = Il tuo robot è acceso e collegato?
failed-several = Collega un solo robot.
failed-port = Il tuo robot non è raggiungibile.
failed-permission = Chiedi aiuto a un adulto.
failed-busy = Chiudi l’app LEGO.
failed-firmware = Il mattoncino ha un altro software. Chiedi a un adulto.
failed-plugs = Un cavo è nel posto sbagliato.
failed-refused = Il tuo robot ha detto no.
failed-silent = Il tuo robot non risponde.
failed-unplugged = Il cavo si è staccato.
cannot-write-program = Il robot non è adatto al mattoncino.
port = Porta
choose-port = Su quale porta è il mattoncino?
port-usb = Lascia vuoto: un hub collegato via USB viene trovato da solo.
port-bluetooth = Associa il mattoncino via Bluetooth (PIN 1234). Poi scegli o scrivi la sua porta in uscita.
port-tower = Collega la torretta a infrarossi. Poi scegli o scrivi la sua porta.
look-again = Cerca ancora
test-drive = Giro di prova
what-did-it-do = Che cosa ha fatto?
saw-forward-left = Avanti, sinistra
saw-forward-right = Avanti, destra
saw-backward = All’indietro
saw-spin-left = Ruota a sinistra
saw-spin-right = Ruota a destra
motors-changed = I motori sono cambiati. Rifai il giro di prova.
build-sheet = Istruzioni
save-program = Salva file
choose-software = Che software ha il mattoncino?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor o SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = Quello LEGO
program-ev3dev-py = ev3dev
program-nxt-rxe = Quello LEGO
program-nxt-nxc = Codice NXC
program-rcx-rcx = Quello LEGO
program-rcx-nqc = Codice NQC
file-saved = È salvato qui:
levels = Livelli di luce
levels-title = Quanto segna il tuo sensore vero?
level-black = Sul nero
level-white = Sul bianco
level-dark = Al buio
level-bright = Con la lampada
level-step = di { $step }
usual-levels = Livelli normali
calibrate = Fai misurare al robot
calibrate-hint = Prima fa un giro su se stesso. Fallo partire sulla linea o vicino alla lampada.
floor-check = Test a terra
floor-check-title = Pronto per il pavimento?
floor-ready = Sì! A terra dovrebbe fare così.
floor-unready = A terra potrebbe fare altro.
floor-alike = Copie traballanti che fanno lo stesso: { $alike } su { $all }.

## The sensor lab

lab = Laboratorio
phototaxis = Trova la lampada
pursuit = Caccia
species-seeker = Cercatore
species-predator = Cacciatore
species-prey = Preda
speed-of = { $who }: velocità
slower = { $who }: più piano
faster = { $who }: più veloce
go = Via!
generation = Generazione { $number }
slide-generation = Scegli una generazione
fitness = Come se la cavano
dependence = { $who }: la parte di ogni sensore
senses-key = Il rosso sente i muri, gli altri vedono la luce. Più è grande, più risorse ha. Ogni lampo è uno sguardo.
drag-the-lamp = Trascina la lampada o tocca dove deve andare.
be-the-prey = Fai la preda
steer-hint = Tocca dove scappare o usa le frecce.
free-for = In fuga da { $seconds } s

## Shelves

no-robots-in-folder = Non ci sono robot in questa cartella.
no-robots = I robot che tieni ti aspettano qui.
no-games = I tuoi giochi aspettano qui.
play-with-them = Gioca
look-at = Guarda { $name }
saved-game = { $arena }, turno { $number }
page = { $page } di { $pages }

## Settings

about-breeding = Nascite
about-computer = Questo computer
variation = I cuccioli possono avere
grow-brain = Più cervello
evolve-body = Nuovi corpi
sensor-budget = Nuovi sensi
motion = Animazioni
lively = Vivaci
calm = Calme
arenas-offered = Arene in cui giocare
all-arenas = Tutte
only-our-arenas = Solo le nostre
hints = La mano che indica
hints-again = Mostra di nuovo
class-seed = Numero di classe
class-seed-none = Nessuno: ogni gioco è diverso
class-seed-clear = Cancella
rule = Nascite e lezioni
helped = Con aiuto
classic = Classico
run-order = I robot vanno
together = Tutti insieme
one-by-one = Uno alla volta
population = Robot in ogni turno
population-later = Vale dal prossimo turno.
fewer = Meno
more = Più
saved-in = Il tuo lavoro è salvato in { $folder }

## When something goes wrong

not-saved = Non salvato
save-failed = Il tuo lavoro non è stato salvato. Chiedi aiuto a un adulto.
save-copied = Quel file è stato cambiato altrove o è bloccato. Il tuo lavoro è stato salvato come copia.
closing-unsaved = Il tuo lavoro non è ancora salvato. Chiedi aiuto a un adulto. Se chiudi di nuovo, andrà perso.
one-moment = Un momento…
file-damaged = Un file salvato era rovinato. È stato messo da parte, non buttato via.
file-set-aside = Ora si chiama { $file }
file-newer = Un file salvato viene da un Hatchbot più nuovo. È rimasto com’era.
file-misplaced = Un file è nella cartella sbagliata. È rimasto com’era.
file-unreadable = Un file salvato non si apre.
drop-refused = Questo file non si può aprire.
cannot-start = Questi robot non possono giocare qui.
no-home = Hatchbot non ha trovato una cartella in cui salvare. Indicane una in HATCHBOT_HOME.
no-display = Hatchbot non ha potuto aprire una finestra: non c’è uno schermo, o manca una libreria necessaria. Avvialo da un desktop. Su Linux servono X11 o XWayland, e libxkbcommon-x11. I comandi in `hatchbot --help` non hanno bisogno di uno schermo.
no-graphics = Hatchbot non ha trovato un adattatore grafico con cui disegnare. Installa o aggiorna il driver grafico; su Linux, i driver Vulkan di Mesa funzionano anche senza scheda grafica. I comandi in `hatchbot --help` non hanno bisogno di grafica.
system-said = Il sistema dice: { $cause }

## The workshop

workshop = Officina
choose-base = Su cosa vuoi costruire?
base-ports = Fino a { $count } sensori
body-unnamed = Il mio modello
workbench = Il robot
use-body = Usalo
drive-body = Guida
build-on = Monta
other-arena = Altro posto
spare-parts = Altri pezzi
numbered-sensor = { $sense } { $number }
wheel-size = Ruote: { $mm } mm
track-size = Largo { $studs } bottoncini
use-port = Porta { $port }
shift-ahead = In avanti
shift-back = All’indietro
shift-left = A sinistra
shift-right = A destra
hint-build = Aggiungi un sensore o toccane uno.
snag-no-part = Non c’è nella scatola.
snag-no-port = Le porte sono tutte occupate.
snag-no-room = Non c’è abbastanza spazio.
drive-hint = Tocca dove andare o usa le frecce.
sensor-reads = { $sensor }: { $percent }%
really-throw-body-away = Buttare via questo modello?
body-broken = C’è un errore nel file di un modello.
starters-growing = Crescono…

## Sharing, and the browser

share = Condividi
share-work = Porta con te il tuo lavoro
download-all = Scarica tutto
download = Scarica
download-one = Scarica { $name }
downloaded = È tra i tuoi download:
open-files = Apri un file
drop-hint = Per riavere il tuo lavoro, trascina il file sul gioco.
restored = Il tuo lavoro è tornato.
make-link = Crea un link
your-link = Ecco il tuo link
copied = Copiato
no-link = Non ci sta in un link.
link-refused = Questo link non si apre. Chiedilo di nuovo e copialo tutto.
class-link = Link di classe
class-gets = Chi apre il link riceve:
class-joined = Tutto pronto per la tua classe.
saved-in-browser = Il tuo lavoro è salvato in questo browser.
store-full = Il browser non ha spazio per il tuo lavoro. Prima di uscire, tocca Condividi e poi Scarica tutto.
store-blocked = Questo browser non conserva il tuo lavoro. Prima di uscire, tocca Condividi e poi Scarica tutto.
no-serial = Questo browser non può collegarsi al mattoncino. Scarica il programma o usa Chrome o Edge.
