# Your course's rules for this lab. Take the # from the lines that you want, and grade again.
#
# marked: {report: 10}          # parts that you mark in marks.csv, each with its maximum
# deadline: 2026-10-05 23:59
# late: {per_day: 10%, grace: 15 min, zero_after: 5}
# late_days: 3                  # free ones, for each student in the whole term
# earlier: [../grades-1]        # the labs on which some may have been spent
