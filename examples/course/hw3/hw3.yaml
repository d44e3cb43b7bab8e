format: 1
title: Homework 3
problems: {gcd: 60, taxicab: 30}
manual: {style: 10}
due: 2027-03-02 23:59
timezone: Asia/Seoul
late: {per_day: 10%, cutoff: 3d}
extensions: {cal: 2d}
attempt: best
added: {Eli Placeholder: mail/gcd.py}
