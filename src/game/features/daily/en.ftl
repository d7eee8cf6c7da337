daily = Daily puzzle
daily-streak = Streak: { $count }
daily-yesterday = Keep your streak: play yesterday's
share-daily = Copy my result
daily-line = Vivarium daily puzzle { $number }: solved! Tries: { $tries }. Hints: { $hints }. Streak: { $streak }.
