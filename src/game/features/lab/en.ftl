tab-lab = Engine lab

engine = Engine
engine-at-work = At work
engine-memory = Memory, with history
engine-about-auto = Measures its progress, and moves between tiles, HashLife and StreamLife as the pattern changes. Every engine gives the same cells.
engine-about-tiles = Packs cells into bits and steps hundreds with each instruction. Tiles where nothing changes sleep.
engine-about-hashlife = Remembers the future of every square that it has seen, so regular patterns leap ahead. It needs an endless board.
engine-about-streamlife = HashLife, with streams of gliders that pass each other kept in separate layers. Best for machines that carry their recipe on a tape of gliders. It needs an endless board and two states.
engine-about-naive = Counts every cell's neighbours in a copy of the whole board.
engine-about-in-place-states = Needs no copy: a cell about to change is given a state of its own, and a second pass settles it.
engine-about-in-place-bits = Needs no copy: one bit of each cell is now, and another is next.
engine-about-near-live = Keeps a whole board, but checks only live cells and their neighbours.
engine-about-gridless = Keeps no board, only a set of live cells. It checks each one and each of its neighbours.
engine-about-gridless-once = Keeps a set of live cells, and checks no cell twice in a generation.
engine-about-vlife = Every cell stores its count of neighbours, and only sectors where something changed are searched.
work = Shade the cells that it examines
work-none = Play or step to see where it works.
work-count = Cells in the last step

race-heading = Race
race = Race the engines
race-note = Each engine runs this board for this many generations, or for one second at most.
race-agree = Engines that gave the same cells: { $count }
race-differ = These engines gave other cells: { $engines }
race-none = No engine could move this board on.
race-time = Time
race-cells = Cells examined
race-memory = Memory
race-scale = For each generation. Every upright line marks ten times the one before.
race-scale-memory = At the peak. Every upright line marks ten times the one before.
race-some-stopped = Some engines did not finish. Point at a row to see why.
race-out-of-time = its second was up
race-stopped = Stopped after { $count } { $count ->
    [one] generation
   *[other] generations
    }: { $cause }
