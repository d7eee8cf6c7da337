graph = Graph of the run
graph-plot = Graph. The arrow keys read it, and Enter goes to that generation.
graph-measure = What the graph shows
graph-births = Births
graph-deaths = Deaths
graph-width = Bounding box: width
graph-height = Bounding box: height
graph-area = Bounding box: area
graph-log = Log
graph-log-tip = Logarithmic scale
graph-overlay = Lay other tabs over the graph
graph-thinned = A point every { $count } generations
graph-stopped = The graph stops here: { $cause }
graph-export = Export the numbers or a picture
graph-csv = Table (CSV)
graph-png = Picture (PNG)
graph-file = { $name } graph
graph-unfinished = The graph has not reached the end of the run, so the file has only what it shows.

experiment = Experiment with soups
experiment-densities = Compare densities
experiment-rules = Compare rules
experiment-rule-list = Rules, with semicolons between them
experiment-density = Density, %
experiment-lowest = Lowest density, %
experiment-highest = Highest density, %
experiment-density-step = In steps of
experiment-soups = Soups for each
experiment-size = Side of a soup
experiment-generations = Generations to run
experiment-seed = Seed
experiment-run = Run the experiment
experiment-failed = The experiment could not be run: { $cause }
experiment-at-density = { $percent } %
experiment-mean =
    { $count ->
        [one] Population of one soup
       *[other] Mean population of { $count } soups, ± one standard deviation
    }
experiment-plot = Results. The arrow keys read them.
experiment-file = experiment
