"""Suits and marks as SVG, each in a square of 100 around the origin."""

# At 22 px only the outline is left: the spade is one pointed mass, the club three balls with gaps between.
SUITS = {
    "S": '<path d="M0-52C10-32 44-14 44 12C44 34 16 39 5 22Q7 40 19 50H-19Q-7 40-5 22'
    'C-16 39-44 34-44 12C-44-14-10-32 0-52Z"/>',
    "H": '<path d="M0 50C-12 31-46 11-46-14C-46-43-10-48 0-16C10-48 46-43 46-14C46 11 12 31 0 50Z"/>',
    "D": '<path d="M0-52Q18-23 41 0Q18 23 0 52Q-18 23-41 0Q-18-23 0-52Z"/>',
    "C": '<circle cy="-29" r="22"/><circle cx="-30" cy="13" r="22"/><circle cx="30" cy="13" r="22"/>'
    '<path d="M-6-12Q-5 0-16 0V17L-4 14Q-4 40-16 50H16Q4 40 4 14L16 17V0Q5 0 6-12Z"/>',
}

# One for each side, so that partners can be found without colour vision.
BADGES = (
    '<circle r="48"/>',
    '<rect x="-43" y="-43" width="86" height="86" rx="8"/>',
    '<path d="M0-50L54 44H-54Z"/>',
)

CROWN = (
    '<path d="M-36 18L-45-20L-20-2L0-30L20-2L45-20L36 18Z"/>'
    '<rect x="-36" y="23" width="72" height="10" rx="3"/>'
    '<circle cx="-44" cy="-21" r="6"/><circle cy="-30" r="7"/><circle cx="44" cy="-21" r="6"/>'
)

ROBOT = (
    '<path fill-rule="evenodd" d="M-24-22H24Q38-22 38-8V30Q38 44 24 44H-24Q-38 44-38 30V-8Q-38-22-24-22Z'
    'M-27 3a10 10 0 1 0 20 0a10 10 0 1 0-20 0M7 3a10 10 0 1 0 20 0a10 10 0 1 0-20 0M-17 23v9h34v-9Z"/>'
    '<path d="M-4-38h8v18h-8ZM-51-2h9v26h-9ZM42-2h9v26h-9Z"/><circle cy="-41" r="9"/>'
)

CUP = (
    '<path d="M-27-44H27V-16C27 2 15 11 5 13V26Q5 32 16 33V38H-16V33Q-5 32-5 26V13C-15 11-27 2-27-16Z"/>'
    '<path d="M26-37H46V-24C46-8 35 0 20 2L22-4C33-6 40-12 40-24V-31H26Z'
    'M-26-37H-46V-24C-46-8-35 0-20 2L-22-4C-33-6-40-12-40-24V-31H-26Z"/>'
    '<rect x="-30" y="-48" width="60" height="6" rx="3"/><rect x="-24" y="39" width="48" height="10" rx="3"/>'
)

STAR = '<path d="M0-50L14-18L49-15L22 8L30 42L0 24L-30 42L-22 8L-49-15L-14-18Z"/>'

POINTER = '<path d="M-20-46H20V-4H46L0 48L-46-4H-20Z"/>'

CLOCKWISE = '<path d="M19 33A38 38 0 1 1 36-12L27-9A28.5 28.5 0 1 0 14 25ZM14-7L51-17L40 15Z"/>'

LOZENGE = '<path d="M0-50L50 0L0 50L-50 0Z"/>'
