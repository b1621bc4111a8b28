# Spanish. Written by a language model, and not checked by a native speaker.

title = Hatchbot

## The start screen

challenges = Retos
free-play = Juego libre
sound-on = Sonido
sound-off = Silencio
choose-player = ¿Quién juega?
new-player = Otro jugador
carry-on = Continuar
my-robots = Mis robots
my-games = Mis partidas
settings = Ajustes
arena-obstacles = Obstáculos
arena-roads = Dos caminos
arena-loop = Circuito
arena-lamp = Lámpara
arena-rooms = Cuartos
arena-unnamed = Mi pista
with-kept-robots = { $count ->
        [one] Con tu robot
       *[other] Con tus { $count } robots
    }

cannot-see-lamp = No ve las lámparas
cannot-see-line = No ve las líneas

draw-arena = Nueva pista
edit-arena = Cambiar { $name }
next-page = Ver más
arena-broken = El archivo de la pista tiene un error.
arena-warned = Quizá haya un fallo en el archivo de la pista.

## The editor

arena-copy = { $name } a mi modo
arena-floor = La pista
play-here = Jugar aquí
snap = Imán
other-driver = Otro piloto
tool-hand = Mover
tool-eraser = Goma
tool-post = Poste
tool-block = Bloque
tool-wall = Pared
tool-shape = Forma
tool-line = Línea
tool-spot = Mancha
tool-lamp = Lámpara
tool-start = Salida
hint-choose = Toca una cosa.
hint-move = Toca dónde debe ir.
hint-erase = Toca una cosa para borrarla.
hint-place = Toca el suelo.
hint-draw = Dibuja o toca cada esquina.
hint-go-on = Toca la siguiente esquina, o Listo.
edit-refused = Así no se puede: { $why }.
turn-left = Izquierda
turn-right = Derecha
smaller = Reducir
bigger = Agrandar
copy = Copiar
delete = Borrar
done = Listo
narrower = Estrechar
wider = Ensanchar
shorter = Acortar
taller = Alargar
arena-name = Nombre
arena-challenge = Reto
throw-away = Tirar
really-throw-away = ¿Tirar toda la pista?
keep-arena = No tirar
put-in-bin = Ya está en la basura. Un adulto aún puede buscar aquí:
field-x = x
field-y = y
field-radius = Radio, mm
field-length = Largo, mm
field-breadth = Ancho, mm
field-thickness = Grosor, mm
field-width = Ancho, mm
field-height = Alto, mm
field-angle = Ángulo
field-heading = Dirección
field-brightness = Brillo
field-seconds = Ronda, s
colour-red = Rojo
colour-orange = Naranja
colour-yellow = Amarillo
colour-lime = Verde claro
colour-green = Verde
colour-blue = Azul
colour-purple = Morado
colour-pink = Rosa
colour-brown = Marrón
colour-white = Blanco
colour-grey = Gris
colour-black = Negro
print = Imprimir
print-count = { $sheets ->
        [one] Ocupa 1 hoja y un plano.
       *[other] Ocupa { $sheets } hojas y un plano.
    }
print-hint = Imprime al 100 %. Las hojas en blanco no salen.
paper-a4 = A4
paper-letter = Carta
print-plan = Solo el plano
print-all = Todo
printing = Dibujando las hojas…
cannot-print = No se puede imprimir.

## Bodies

choose-body = ¿Qué robot tienes?
body-jeep = Jeep
body-jeep-note = Solo en la pantalla
body-spike = SPIKE Prime
body-spike-note = Una caja
body-spike-line = SPIKE para líneas
body-spike-line-note = Dos sensores de color
body-inventor = Robot Inventor
body-inventor-note = Mira el suelo
body-inventor-light = Inventor para lámparas
body-inventor-light-note = Busca la luz
body-ev3 = EV3
body-ev3-note = Mindstorms, 2013
body-nxt = NXT
body-nxt-note = Mindstorms, 2006
body-rcx = RCX
body-rcx-note = Mindstorms, 1998

## Starter populations, and things to practise

choose-starters = ¿Invitamos a unos robots muy listos?
no-starters = Sin invitados
task-explore = Exploradores
task-avoid = Esquivaobstáculos
task-line = Siguelíneas
task-wall = Sigueparedes
task-light = Buscaluces
task-line-unsuited = No hay línea
task-light-unsuited = No hay lámpara
task-unsensed = No es para este robot

## Breeding

home = Inicio
back = Volver
round = Ronda { $number }
undo = Deshacer
redo = Rehacer
dice = Otros robots
pause = Pausa
play = Seguir
again = Otra vez
fast = Rápido
skip = Saltar
pick-parents = Elige padres
breed = Incubar
robot = Robot { $number }
enlarge = Mirar el robot { $number }
teach-robot = Enseñar al robot { $number }
more-things = Más
mark-favourite = Tu favorito
mark-visitor = Invitado
mark-new-body = Cuerpo nuevo
mark-taught = Ha aprendido
take-back = Quitar el robot { $number }
child-of = Bebé de { $name }
parents = Padres
tap-here = Toca aquí

## The view

view-2d = 2D
view-3d = 3D
camera = Cámara
shot-whole = Ver todo
shot-follow = Seguirlo
shot-ride = A bordo
orbit-left = Girar a la izquierda
orbit-right = Girar a la derecha
orbit-up = Mirar desde más arriba
orbit-down = Mirar desde más abajo
zoom-in = Acercar
zoom-out = Alejar

## Challenges

challenge-flag = A la bandera
challenge-flag-prompt = Llega a la bandera.
challenge-moth = Polilla
challenge-moth-prompt = Busca la lámpara y quédate allí.
challenge-garage = ¡A aparcar!
challenge-garage-prompt = Aparca en el garaje.
challenge-laps = Tres vueltas
challenge-laps-prompt = Corre por el circuito.
challenge-coins = Cazamonedas
challenge-coins-prompt = Recoge las monedas.
challenge-tour = Toda la casa
challenge-tour-prompt = Visita cada cuarto.
challenge-slalom = Zigzag
challenge-slalom-prompt = Haz zigzag entre los conos.
challenge-eggs = ¡Ojo, huevos!
challenge-eggs-prompt = Recoge monedas sin chocar.
challenge-lava = Lava ardiente
challenge-lava-prompt = Cruza sin pisar la lava.
challenge-maze = El laberinto
challenge-maze-prompt = Encuentra la salida.
challenge-memory = ¡Recuerda!
challenge-memory-prompt = ¿Pisaste la alfombra? Derecha. Si no, izquierda.
rule-every-start = Cada salida
rule-reach = Llega
rule-route = Llega al { $count }
rule-visits = Encuentra { $count }
rule-time = En { $count } s
rule-stay = Quédate { $count } s
rule-keep-out = No la pises
rule-bumps = { $count ->
        [0] Sin choques
       *[other] Choques: { $count }
    }
rule-laps = { $count ->
        [one] 1 vuelta
       *[other] { $count } vueltas
    }
stars-won = { $won } de { $all } estrellas
triumph = ¡{ $name } lo logró!
see-winner = Mirar
next-challenge = Siguiente reto

## The race

race = Carrera
choose-racers = ¿Quién va a correr?
choose-course = ¿Dónde van a correr?
race-won = ¡Gana { $name }!
race-place = Puesto { $place }: { $name }

## One robot, large

previous = Anterior
next = Siguiente
pick = Elegir
keep = Guardar
kept = Guardado
name-robot = Ponle un nombre
another-name = Otro nombre
cancel = Cancelar
ok = OK
see-it-think = Así piensa
sensor-allowance = { $levels } niveles, cada { $seconds } s
scrub = Elige un momento
link-adds = Más
link-holds-back = Menos
links-changed = { $count ->
        [one] 1 cambio
       *[other] { $count } cambios
    }
parents-trail = Rastro de { $name }

## Teaching

teach = Enseñar
bad = Mal
good = Bien
turn = Girar
replay = Repetir
put-robot = Pon el robot aquí
teach-hint = ¿Falla? Pulsa Mal.
put-hint = Toca el suelo para moverlo.
praised = Lo recordará.
changed = Esto ha cambiado:
sense-bumper = Choques
sense-floor = Suelo
sense-light = Luz
sense-proximity = Ojos
sense-habit = Hábito

## The family

family = Árbol familiar
ancestor = Ronda { $round }, robot { $number }
branch = Seguir desde aquí
first = Principio
earlier = Antes
later = Después
latest = Última
move = Mudarse
choose-new-arena = ¿Adónde se muda la familia?
living-here = Estás aquí
practise = Practicar solos
choose-practice = ¿Qué van a practicar?
my-taste = Lo que me gusta
no-taste = Elige antes un robot
practising = Practicando…
stop = Parar

## To a real robot

to-brick = A LEGO
other-body = Otro robot
refitting = Se adapta a su nuevo cuerpo…
before-move = Antes
after-move = En tu robot LEGO
likeness = Hábitos: { $percent } % iguales
sense-kept = Igual
sense-changed = Cambia
sense-new = Nuevo
sense-missing = Falta
sense-partly-missing = Faltan algunos
plug-in = Conéctalo así
left-motor = Motor izquierdo
right-motor = Motor derecho
force-sensor = Sensor de fuerza
touch-sensor = Sensor táctil
colour-sensor = Sensor de color
light-sensor = Sensor de luz
distance-sensor = Sensor de distancia
ultrasonic-sensor = Sensor ultrasónico
plug-right = El puerto { $port } está bien
plug-wrong = El puerto { $port } está mal
slot = Casilla
earlier-slot = Casilla anterior
later-slot = Casilla siguiente
slot-overwritten = Se perderá lo que hay en la casilla { $slot }.
name-overwritten = Si hay un programa con este nombre, se perderá.
send = Enviar
sending = Enviando…
sent = ¡Enviado! Arráncalo así:
start-unplug = Desconéctalo. Ponlo en el suelo.
start-arrows = Pulsa las flechas hasta ver el { $slot }.
start-middle = Pulsa el botón del centro.
start-ev3-tab = Ve a la segunda pestaña.
start-nxt-menu = Abre My Files y luego Software files.
start-find = Busca { $name }.
start-orange = Pulsa dos veces el botón naranja.
start-put-down = Ponlo en el suelo.
start-prgm = Pulsa Prgm hasta ver el { $slot }.
start-run = Pulsa Run.
try-again = Reintentar
send-anyway = Enviar igual
failed = No se ha enviado.
failed-none-found = ¿Tu robot está encendido y conectado?
failed-several = Conecta solo un robot.
failed-port = No hay conexión con tu robot.
failed-permission = Pide ayuda a un adulto.
failed-busy = Cierra la app de LEGO.
failed-firmware = Este ladrillo tiene otro software. Avisa a un adulto.
failed-plugs = Hay un cable mal puesto.
failed-refused = Tu robot dice que no.
failed-silent = Tu robot no responde.
failed-unplugged = El cable se ha soltado.
cannot-write-program = Este robot no sirve para el ladrillo.
port = Puerto
choose-port = ¿En qué puerto está el ladrillo?
port-usb = Déjalo vacío y el hub conectado por USB se encontrará solo.
port-bluetooth = Vincula el ladrillo por Bluetooth (PIN 1234). Luego elige o escribe su puerto de salida.
port-tower = Conecta la torre de infrarrojos. Luego elige o escribe su puerto.
look-again = Buscar más
test-drive = Probar
what-did-it-do = ¿Qué ha hecho?
saw-forward-left = Curva izquierda
saw-forward-right = Curva derecha
saw-backward = Hacia atrás
saw-spin-left = Giro izquierda
saw-spin-right = Giro derecha
motors-changed = Los motores han cambiado. Haz la prueba otra vez.
build-sheet = Montaje
save-program = Guardar
choose-software = ¿Qué software tiene el ladrillo?
program-spike-py = SPIKE App 3
program-inventor-py = Robot Inventor o SPIKE App 2
program-pybricks-py = Pybricks
program-ev3-rbf = El de LEGO
program-ev3dev-py = ev3dev
program-nxt-rxe = El de LEGO
program-nxt-nxc = Código NXC
program-rcx-rcx = El de LEGO
program-rcx-nqc = Código NQC
file-saved = Se ha guardado aquí:
levels = Niveles de luz
levels-title = ¿Qué marca tu sensor de verdad?
level-black = En negro
level-white = En blanco
level-dark = A oscuras
level-bright = Con la lámpara
level-step = en { $step }
usual-levels = Los de siempre
calibrate = Que lo mida el robot
calibrate-hint = Primero da una vuelta. Arráncalo sobre la línea o cerca de la lámpara.
floor-check = Test de suelo
floor-check-title = ¿Listo para el suelo?
floor-ready = ¡Sí! En el suelo debería hacer esto.
floor-unready = En el suelo quizá haga otra cosa.
floor-alike = Copias tambaleantes que hacen lo mismo: { $alike } de { $all }.

## The sensor lab

lab = Laboratorio
phototaxis = Busca la lámpara
pursuit = Caza
species-seeker = Buscador
species-predator = Cazador
species-prey = Presa
speed-of = { $who }: rapidez
slower = { $who }: más despacio
faster = { $who }: más deprisa
go = ¡Ya!
generation = Generación { $number }
slide-generation = Elige una generación
fitness = Qué tal lo hacen
dependence = { $who }: la parte de cada sensor
senses-key = El rojo nota paredes; los demás ven luz. El más grande gasta más. Cada parpadeo es una mirada.
drag-the-lamp = Arrastra la lámpara o toca dónde debe ir.
be-the-prey = Sé la presa
steer-hint = Toca hacia dónde huir o usa las flechas.
free-for = Llevas { $seconds } s libre

## Shelves

no-robots-in-folder = No hay robots en esta carpeta.
no-robots = Aquí esperan los robots que guardes.
no-games = Aquí esperan tus partidas.
play-with-them = Jugar
look-at = Mirar a { $name }
saved-game = { $arena }, ronda { $number }
page = { $page } de { $pages }

## Settings

about-breeding = Incubación
about-computer = Este equipo
variation = Los bebés pueden tener
grow-brain = Más cerebro
evolve-body = Otros cuerpos
sensor-budget = Otros sentidos
motion = Animaciones
lively = Alegres
calm = Suaves
arenas-offered = Pistas para jugar
all-arenas = Todas
only-our-arenas = Solo las nuestras
hints = La mano que señala
hints-again = Verla otra vez
class-seed = Número de clase
class-seed-none = Ninguno: cada partida cambia
class-seed-clear = Borrar
rule = Incubar y enseñar
helped = Con ayuda
classic = Clásico
run-order = Los robots van
together = Todos juntos
one-by-one = Uno a uno
population = Robots en cada ronda
population-later = Esto empieza en la próxima ronda.
fewer = Menos
more = Más
saved-in = Tu trabajo se guarda en { $folder }

## When something goes wrong

not-saved = Sin guardar
save-failed = No se ha podido guardar tu trabajo. Pide ayuda a un adulto.
save-copied = Ese archivo se cambió en otro sitio o está bloqueado. Tu trabajo se ha guardado como copia.
closing-unsaved = Tu trabajo aún no está guardado. Pide ayuda a un adulto. Si vuelves a cerrar, se perderá.
one-moment = Un momento…
file-damaged = Un archivo guardado estaba dañado. Se ha apartado, no se ha tirado.
file-set-aside = Ahora se llama { $file }
file-newer = Un archivo guardado es de un Hatchbot más nuevo. Se ha dejado como está.
file-misplaced = Un archivo está en la carpeta equivocada. Se ha dejado como está.
file-unreadable = No se pudo abrir un archivo guardado.
drop-refused = Este archivo no se puede abrir.
cannot-start = Estos robots no pueden jugar aquí.
no-home = Hatchbot no encontró una carpeta donde guardar. Indica una en HATCHBOT_HOME.
no-display = Hatchbot no pudo abrir una ventana: no hay pantalla o falta una biblioteca que necesita. Inícialo desde un escritorio. En Linux necesita X11 o XWayland, y libxkbcommon-x11. Los comandos de `hatchbot --help` no necesitan pantalla.
no-graphics = Hatchbot no encontró un adaptador gráfico con el que dibujar. Instala o actualiza el controlador gráfico; en Linux, los controladores Vulkan de Mesa también funcionan sin tarjeta gráfica. Los comandos de `hatchbot --help` no necesitan gráficos.
system-said = El sistema dice: { $cause }

## The workshop

workshop = Taller
choose-base = ¿Sobre qué vas a construir?
base-ports = Hasta { $count } sensores
body-unnamed = Mi diseño
workbench = El robot
use-body = Usarlo
drive-body = Conducir
build-on = Montar
other-arena = Otro lugar
spare-parts = Más piezas
numbered-sensor = { $sense } { $number }
wheel-size = Ruedas: { $mm } mm
track-size = Ancho: { $studs } espigas
use-port = Puerto { $port }
shift-ahead = Hacia delante
shift-back = Hacia atrás
shift-left = A la izquierda
shift-right = A la derecha
hint-build = Pon un sensor o toca uno.
snag-no-part = Eso no está en la caja.
snag-no-port = No quedan puertos libres.
snag-no-room = No hay sitio para eso.
drive-hint = Toca adónde ir o usa las flechas.
sensor-reads = { $sensor }: { $percent } %
really-throw-body-away = ¿Tirar este diseño?
body-broken = El archivo de un diseño tiene un error.
starters-growing = Creciendo…

## Sharing, and the browser

share = Compartir
share-work = Llévate tu trabajo
download-all = Descargar todo
download = Descargar
download-one = Descargar { $name }
downloaded = Está en tus descargas:
open-files = Abrir archivo
drop-hint = Para recuperar tu trabajo, suelta su archivo en el juego.
restored = Tu trabajo ha vuelto.
make-link = Crear enlace
your-link = Aquí tienes tu enlace
copied = Copiado
no-link = Esto no cabe en un enlace.
link-refused = Este enlace no se puede abrir. Pídelo otra vez y cópialo entero.
class-link = Enlace de clase
class-gets = Quien abra el enlace tendrá:
class-joined = Todo listo para tu clase.
saved-in-browser = Tu trabajo se guarda en este navegador.
store-full = El navegador no tiene sitio para tu trabajo. Antes de salir, toca Compartir y Descargar todo.
store-blocked = Este navegador no guarda tu trabajo. Antes de salir, toca Compartir y Descargar todo.
no-serial = Este navegador no puede conectar con el ladrillo. Descarga el programa o usa Chrome o Edge.
