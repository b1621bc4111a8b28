# French. Written by a language model, and not checked by a native speaker.

title = Hatchbot

## The start screen

challenges = Défis
free-play = Jeu libre
sound-on = Son
sound-off = Muet
choose-player = Qui joue ?
new-player = Autre joueur
carry-on = Continuer
my-robots = Mes robots
my-games = Mes parties
settings = Réglages
arena-obstacles = Obstacles
arena-roads = Deux routes
arena-loop = Circuit
arena-lamp = Lampe
arena-rooms = Pièces
arena-unnamed = Mon arène
with-kept-robots = { $count ->
        [one] Avec ton robot
       *[other] Avec tes { $count } robots
    }

cannot-see-lamp = Ne voit pas les lampes
cannot-see-line = Ne voit pas les lignes

draw-arena = Nouvelle arène
edit-arena = Modifier { $name }
next-page = Voir plus
arena-broken = Le fichier de l’arène a une erreur.
arena-warned = Le fichier de l’arène a peut-être un défaut.

## The editor

arena-copy = { $name } à ma façon
arena-floor = L’arène
play-here = Jouer ici
snap = Aimant
other-driver = Autre pilote
tool-hand = Bouger
tool-eraser = Gomme
tool-post = Poteau
tool-block = Bloc
tool-wall = Mur
tool-shape = Forme
tool-line = Ligne
tool-spot = Tache
tool-lamp = Lampe
tool-start = Départ
hint-choose = Touche un objet.
hint-move = Touche sa nouvelle place.
hint-erase = Touche un objet pour l’effacer.
hint-place = Touche le sol.
hint-draw = Dessine, ou touche chaque coin.
hint-go-on = Touche le coin suivant, ou Fini.
edit-refused = Ça ne marche pas : { $why }.
turn-left = Gauche
turn-right = Droite
smaller = Réduire
bigger = Agrandir
copy = Copier
delete = Effacer
done = Fini
narrower = Moins large
wider = Plus large
shorter = Moins haut
taller = Plus haut
arena-name = Nom
arena-challenge = Défi
throw-away = Jeter
really-throw-away = Jeter toute l’arène ?
keep-arena = Garder
put-in-bin = C’est jeté. Un adulte peut encore retrouver le fichier ici :
field-x = x
field-y = y
field-radius = Rayon, mm
field-length = Longueur, mm
field-breadth = Largeur, mm
field-thickness = Épaisseur, mm
field-width = Largeur, mm
field-height = Hauteur, mm
field-angle = Angle
field-heading = Direction
field-brightness = Luminosité
field-seconds = Manche, s
colour-red = Rouge
colour-orange = Orange
colour-yellow = Jaune
colour-lime = Vert clair
colour-green = Vert
colour-blue = Bleu
colour-purple = Violet
colour-pink = Rose
colour-brown = Marron
colour-white = Blanc
colour-grey = Gris
colour-black = Noir
print = Imprimer
print-count = { $sheets ->
        [one] Il faut { $sheets } feuille, et un plan.
       *[other] Il faut { $sheets } feuilles, et un plan.
    }
print-hint = Imprime à 100 %. Les feuilles vides sont sautées.
paper-a4 = A4
paper-letter = Lettre US
print-plan = Juste le plan
print-all = Tout imprimer
printing = Je dessine les feuilles…
cannot-print = Impossible d’imprimer.

## Bodies

choose-body = Quel robot as-tu ?
body-jeep = Jeep
body-jeep-note = Seulement à l’écran
body-spike = SPIKE Prime
body-spike-note = Une boîte
body-spike-line = SPIKE pour lignes
body-spike-line-note = Deux capteurs de couleur
body-inventor = Robot Inventor
body-inventor-note = Il regarde le sol
body-inventor-light = Inventor pour lampes
body-inventor-light-note = Il cherche la lumière
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

## Starter populations, and things to practise

choose-starters = On invite des robots malins ?
no-starters = Pas d’invités
task-explore = Explorateurs
task-avoid = As de l’esquive
task-line = Suiveurs de ligne
task-wall = Suiveurs de mur
task-light = Amis de la lumière
task-line-unsuited = Pas de ligne ici
task-light-unsuited = Pas de lampe ici
task-unsensed = Pas pour ce robot

## Breeding

home = Accueil
back = Retour
round = Manche { $number }
undo = Annuler
redo = Refaire
dice = Autres robots
pause = Pause
play = Lecture
again = Encore
fast = Vite
skip = Passer
pick-parents = Quels parents ?
breed = Faire éclore
robot = Robot { $number }
enlarge = Regarder le robot { $number }
teach-robot = Dresser le robot { $number }
more-things = Plus
mark-favourite = Ton préféré
mark-visitor = Invité
mark-new-body = Nouveau corps
mark-taught = Dressé
take-back = Retirer le robot { $number }
child-of = Bébé de { $name }
parents = Parents
tap-here = Touche ici

## The view

view-2d = 2D
view-3d = 3D
camera = Caméra
shot-whole = Tout voir
shot-follow = Suivre
shot-ride = À bord
orbit-left = Tourner vers la gauche
orbit-right = Tourner vers la droite
orbit-up = Regarder de plus haut
orbit-down = Regarder de plus bas
zoom-in = Plus près
zoom-out = Plus loin

## Challenges

challenge-flag = Au drapeau !
challenge-flag-prompt = Va au drapeau.
challenge-moth = Papillon de nuit
challenge-moth-prompt = Trouve la lampe et reste à côté.
challenge-garage = Gare-toi
challenge-garage-prompt = Gare-toi dans le garage.
challenge-laps = Trois tours
challenge-laps-prompt = Fonce sur le circuit.
challenge-coins = Chasse à l’or
challenge-coins-prompt = Ramasse les pièces d’or.
challenge-tour = Toute la maison
challenge-tour-prompt = Visite chaque pièce.
challenge-slalom = Slalom
challenge-slalom-prompt = Zigzague entre les cônes.
challenge-eggs = Gare aux œufs
challenge-eggs-prompt = Prends l’or sans te cogner.
challenge-lava = Lave brûlante
challenge-lava-prompt = Traverse sans toucher la lave.
challenge-maze = Le labyrinthe
challenge-maze-prompt = Trouve la sortie.
challenge-memory = Souviens-toi !
challenge-memory-prompt = Passé sur le tapis ? À droite. Sinon, à gauche.
rule-every-start = Tout départ
rule-reach = Vas-y
rule-route = Va jusqu’à { $count }
rule-visits = Trouve { $count }
rule-time = En { $count } s
rule-stay = Reste { $count } s
rule-keep-out = Évite-la
rule-bumps = { $count ->
        [0] Aucun choc
       *[other] Chocs : { $count }
    }
rule-laps = { $count ->
        [one] { $count } tour
       *[other] { $count } tours
    }
stars-won = Étoiles : { $won } sur { $all }
triumph = { $name } a réussi !
see-winner = Voir
next-challenge = Défi suivant

## The race

race = Course
choose-racers = Qui fait la course ?
choose-course = Où a lieu la course ?
race-won = { $name } gagne !
race-place = Place { $place } : { $name }

## One robot, large

previous = Précédent
next = Suivant
pick = Choisir
keep = Garder
kept = Gardé
name-robot = Nomme ton robot
another-name = Autre nom
cancel = Annuler
ok = OK
see-it-think = Le voir penser
sensor-allowance = { $levels } niveaux, toutes les { $seconds } s
scrub = Choisis un moment
link-adds = Plus
link-holds-back = Moins
links-changed = { $count ->
        [one] { $count } changement
       *[other] { $count } changements
    }
parents-trail = Trace de { $name }

## Teaching

teach = Dresser
bad = Pas bien
good = Bien
turn = Tourner
replay = Revoir
put-robot = Pose le robot ici
teach-hint = Raté ? Touche Pas bien.
put-hint = Touche le sol pour le bouger.
praised = Il s’en souviendra.
changed = Ce qui a changé :
sense-bumper = Chocs
sense-floor = Sol
sense-light = Lumière
sense-proximity = Yeux
sense-habit = Habitude

## The family

family = La famille
ancestor = Manche { $round }, robot { $number }
branch = Repartir d’ici
first = Début
earlier = Avant
later = Après
latest = Fin
move = Déménager
choose-new-arena = Où la famille va-t-elle habiter ?
living-here = Tu es ici
practise = S’entraîner seuls
choose-practice = À quoi vont-ils s’entraîner ?
my-taste = Ce que j’aime
no-taste = Choisis-en un d’abord
practising = Ils s’entraînent…
stop = Stop

## To a real robot

to-brick = Vers LEGO
other-body = Autre robot
refitting = Il découvre son nouveau corps…
before-move = Avant
after-move = Dans ton robot LEGO
likeness = Ressemblance : { $percent } %
sense-kept = Pareil
sense-changed = Changé
sense-new = Nouveau
sense-missing = Absent
sense-partly-missing = Il en manque
plug-in = Branche-le comme ça
left-motor = Moteur gauche
right-motor = Moteur droit
force-sensor = Capteur de force
touch-sensor = Capteur tactile
colour-sensor = Capteur de couleur
light-sensor = Capteur de lumière
distance-sensor = Capteur de distance
ultrasonic-sensor = Capteur à ultrasons
plug-right = Le port { $port } est bon
plug-wrong = Le port { $port } n’est pas bon
slot = Case
earlier-slot = Case d’avant
later-slot = Case d’après
slot-overwritten = Ce qui est dans la case { $slot } sera perdu.
name-overwritten = Un programme du même nom sera perdu.
send = Envoyer
sending = Envoi…
sent = Envoyé ! Lance-le comme ça :
start-unplug = Débranche-le. Pose-le au sol.
start-arrows = Appuie sur les flèches jusqu’à voir { $slot }.
start-middle = Appuie sur le bouton du milieu.
start-ev3-tab = Va au deuxième onglet.
start-nxt-menu = Ouvre My Files, puis Software files.
start-find = Trouve { $name }.
start-orange = Appuie deux fois sur le bouton orange.
start-put-down = Pose-le au sol.
start-prgm = Appuie sur Prgm jusqu’à voir { $slot }.
start-run = Appuie sur Run.
try-again = Réessayer
send-anyway = Forcer l’envoi
failed = L’envoi a échoué.
failed-none-found = Ton robot est-il allumé et branché ?
failed-several = Branche un seul robot.
failed-port = Impossible de joindre ton robot.
failed-permission = Demande de l’aide à un adulte.
failed-busy = Ferme l’appli LEGO.
failed-firmware = Cette brique a un autre logiciel. Demande à un adulte.
failed-plugs = Un câble est au mauvais endroit.
failed-refused = Ton robot a dit non.
failed-silent = Ton robot ne répond pas.
failed-unplugged = Le câble s’est détaché.
cannot-write-program = Ce robot ne va pas avec la brique.
port = Port
choose-port = Sur quel port est la brique ?
port-usb = Laisse vide : un hub branché en USB sera trouvé tout seul.
port-bluetooth = Associe la brique en Bluetooth (PIN 1234). Puis choisis ou écris son port sortant.
port-tower = Branche la tour infrarouge. Puis choisis ou écris son port.
look-again = Rechercher
test-drive = Essai
what-did-it-do = Qu’a-t-il fait ?
saw-forward-left = Virage gauche
saw-forward-right = Virage droite
saw-backward = En arrière
saw-spin-left = Toupie gauche
saw-spin-right = Toupie droite
motors-changed = Les moteurs sont changés. Refais l’essai.
build-sheet = Notice
save-program = Enregistrer
choose-software = Quel est le logiciel de la brique ?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor ou SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = Celui de LEGO
program-ev3dev-py = ev3dev
program-nxt-rxe = Celui de LEGO
program-nxt-nxc = Code NXC
program-rcx-rcx = Celui de LEGO
program-rcx-nqc = Code NQC
file-saved = C’est enregistré ici :
levels = Luminosité
levels-title = Que mesure ton vrai capteur ?
level-black = Sur le noir
level-white = Sur le blanc
level-dark = Dans l’ombre
level-bright = Sous la lampe
level-step = de { $step }
usual-levels = Par défaut
calibrate = Laisser le robot mesurer
calibrate-hint = Il fait d’abord un tour sur lui-même. Lance-le sur la ligne ou près de la lampe.
floor-check = Test au sol
floor-check-title = Prêt à rouler au sol ?
floor-ready = Oui ! Il devrait faire pareil au sol.
floor-unready = Au sol, il fera peut-être autre chose.
floor-alike = Copies bancales qui font pareil : { $alike } sur { $all }.

## The sensor lab

lab = Labo capteurs
phototaxis = Trouve la lampe
pursuit = Chasse
species-seeker = Chercheur
species-predator = Chasseur
species-prey = Proie
speed-of = { $who } : vitesse
slower = { $who } : moins vite
faster = { $who } : plus vite
go = Partez !
generation = Génération { $number }
slide-generation = Choisis une génération
fitness = Leurs résultats
dependence = { $who } : la part de chaque capteur
senses-key = Le rouge sent les murs, les autres voient la lumière. Plus gros : plus de budget. Un flash est un regard.
drag-the-lamp = Fais glisser la lampe, ou touche où la poser.
be-the-prey = Sois la proie
steer-hint = Touche où fuir, ou utilise les flèches.
free-for = Libre depuis { $seconds } s

## Shelves

no-robots-in-folder = Il n’y a pas de robots dans ce dossier.
no-robots = Les robots que tu gardes t’attendent ici.
no-games = Tes parties t’attendent ici.
play-with-them = Jouer
look-at = Regarder { $name }
saved-game = { $arena }, manche { $number }
page = { $page } sur { $pages }

## Settings

about-breeding = Éclosion
about-computer = Cet ordinateur
variation = Les bébés peuvent avoir
grow-brain = Un gros cerveau
evolve-body = Un autre corps
sensor-budget = D’autres sens
motion = Animations
lively = Vives
calm = Calmes
arenas-offered = Arènes proposées
all-arenas = Toutes
only-our-arenas = Seulement les nôtres
hints = La main qui montre
hints-again = Remontre-moi
class-seed = Code de la classe
class-seed-none = Aucun : chaque partie est unique
class-seed-clear = Effacer
rule = Éclosion et dressage
helped = Avec aide
classic = Classique
run-order = Les robots roulent
together = Tous ensemble
one-by-one = Un par un
population = Robots par manche
population-later = Ça commence à la prochaine manche.
fewer = Moins
more = Plus
saved-in = Ton travail est enregistré dans { $folder }

## When something goes wrong

not-saved = Pas enregistré
save-failed = Ton travail n’a pas pu être enregistré. Demande de l’aide à un adulte.
save-copied = Ce fichier a été modifié ailleurs ou il est verrouillé. Ton travail est enregistré comme copie.
closing-unsaved = Ton travail n’est pas encore enregistré. Demande de l’aide à un adulte. Si tu fermes encore, il sera perdu.
one-moment = Un instant…
file-damaged = Un fichier enregistré était abîmé. Il a été mis de côté, pas jeté.
file-set-aside = Il s’appelle maintenant { $file }
file-newer = Un fichier vient d’un Hatchbot plus récent. Il est resté tel quel.
file-misplaced = Un fichier est dans le mauvais dossier. Il est resté tel quel.
file-unreadable = Un fichier n’a pas pu être ouvert.
drop-refused = Impossible d’ouvrir ce fichier.
cannot-start = Ces robots ne peuvent pas jouer ici.
no-home = Hatchbot n’a trouvé aucun dossier où enregistrer. Indiques-en un dans HATCHBOT_HOME.
no-display = Hatchbot n’a pas pu ouvrir de fenêtre : il n’y a pas d’écran, ou il manque une bibliothèque nécessaire. Lance-le depuis un bureau. Sous Linux, il lui faut X11 ou XWayland, et libxkbcommon-x11. Les commandes de `hatchbot --help` n’ont pas besoin d’écran.
no-graphics = Hatchbot n’a pas trouvé d’adaptateur graphique pour dessiner. Installe ou mets à jour le pilote graphique ; sous Linux, les pilotes Vulkan de Mesa marchent aussi sans carte graphique. Les commandes de `hatchbot --help` n’ont pas besoin d’affichage graphique.
system-said = Le système a dit : { $cause }

## The workshop

workshop = Atelier
choose-base = Sur quoi veux-tu construire ?
base-ports = Jusqu’à { $count } capteurs
body-unnamed = Mon modèle
workbench = Le robot
use-body = Utiliser
drive-body = Piloter
build-on = Monter
other-arena = Autre lieu
spare-parts = Autres pièces
numbered-sensor = { $sense } { $number }
wheel-size = Roues : { $mm } mm
track-size = Écart : { $studs } tenons
use-port = Port { $port }
shift-ahead = Vers l’avant
shift-back = Vers l’arrière
shift-left = À gauche
shift-right = À droite
hint-build = Ajoute ou touche un capteur.
snag-no-part = Ce n’est pas dans la boîte.
snag-no-port = Tous les ports sont pris.
snag-no-room = Il n’y a pas assez de place.
drive-hint = Touche où aller, ou utilise les flèches.
sensor-reads = { $sensor } : { $percent } %
really-throw-body-away = Jeter ce modèle ?
body-broken = Le fichier d’un modèle a une erreur.
starters-growing = Ils grandissent…

## Sharing, and the browser

share = Partager
share-work = Emporte ton travail
download-all = Tout télécharger
download = Télécharger
download-one = Télécharger { $name }
downloaded = C’est dans tes téléchargements :
open-files = Ouvrir un fichier
drop-hint = Pour retrouver ton travail, dépose son fichier sur le jeu.
restored = Ton travail est de retour.
make-link = Créer un lien
your-link = Voici ton lien
copied = Copié
no-link = Cela ne tient pas dans un lien.
link-refused = Ce lien ne s’ouvre pas. Redemande-le et copie-le en entier.
class-link = Lien de classe
class-gets = Qui ouvre le lien reçoit :
class-joined = Tout est prêt pour ta classe.
saved-in-browser = Ton travail est enregistré dans ce navigateur.
store-full = Le navigateur n’a plus de place pour ton travail. Avant de partir, touche Partager, puis Tout télécharger.
store-blocked = Ce navigateur ne garde pas ton travail. Avant de partir, touche Partager, puis Tout télécharger.
no-serial = Ce navigateur ne peut pas joindre la brique. Télécharge le programme, ou utilise Chrome ou Edge.
