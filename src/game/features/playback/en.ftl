play-pause = Play or pause
step = One step forward
step-back = One step back
reset = Back to the start
faster = Faster
slower = Slower
go-to = Go to generation…
go-to-examples = 1,000, 1e12, 2^40, or +100 from here
confirm-go = Go
travelling = Going to generation { $generation }
speed-fastest = Flat out
speed-unit = Generations a second
timeline-tip = Drag to rewind: generation { $generation }

left-unknown = Estimating the time left…
left-seconds = About { $count } s left
left-minutes = About { $count } min left
left-hours = About { $count } h left
left-days = About { $count } days left
left-years = Over a year left at this pace
slow-step = Working on the next generation…

step-size = Step size…
step-size-note = Stepping and playing both move this many generations at a time. With a step of 30, a gun of period 30 stands still.
step-size-examples = Any number, such as 46 or 2^10
step-size-zero = A step is at least one generation.
confirm-step-size = Set
