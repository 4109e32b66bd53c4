"""The fight that `rerule new storyteller` writes."""

STARTER = """\
# A starter fight. Change the names and numbers, then write what happens, line by line.
# `rerule rules storyteller` lists every verb, key and field.
fight "A new fight"
rules storyteller/simple

# Who fights, and with what. Any field left out has its default.
join Hero side=heroes strength=3 dexterity=3 melee=2 dodge=1 armor=1
item Hero sword type=melee damage=2
join Bandit side=raiders brawl=2 dodge=1 track=expendable

round
turn Bandit
# An action: who, verb, target, keys, and the faces rolled. Reactions follow it.
Bandit attack Hero [8 7 4 2]
# Two successes each: a miss. The dodge takes the action that Hero had not yet used.
Hero dodge [9 6 5 3]
# `expect` lines are optional. `rerule check` tests them.
expect Hero damage=0 actions=0

round
turn Hero
# The 1 cancels a success, leaving 2. Damage is Strength 3 + sword 2 + 1 extra success.
Hero attack Bandit with=sword [9 7 6 3 1] damage=[8 7 6 4 3 2]
expect Bandit damage=3

turn Bandit
# Wounds cost Bandit a die. Hero soaks a fist with Stamina 2 + armor 1.
Bandit attack Hero [7 5 2] damage=[9]
Hero roll soak=[8 4 2]
expect Hero damage=0
"""
