import numpy as np

SYMBOLS = (  # noqa: SIM905
    "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se "
    "Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb "
    "Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm "
    "Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og"
).split()

_LEFT_OUT = {"He", "Ne", "Ar", "Po", "At", "Rn", "Fr", "Ra"}
PAPER_SYMBOLS = [symbol for symbol in SYMBOLS[: SYMBOLS.index("Pu") + 1] if symbol not in _LEFT_OUT]
# Each element's column among the paper's 86, or -1.
PAPER_COLUMN = np.array([PAPER_SYMBOLS.index(s) if s in PAPER_SYMBOLS else -1 for s in SYMBOLS])
OXIDATION_STATES = range(-4, 9)


def _valence(number: int) -> int:
    """Electrons outside the last noble gas, less any f shell and any d shell before a p one."""
    core = max(gas for gas in (0, 2, 10, 18, 36, 54, 86) if gas < number)
    outer = number - core
    if core >= 54 and outer > 3:
        outer = max(3, outer - 14)
    return outer - 10 if outer > 12 else outer


VALENCES = [_valence(number) for number in range(1, len(SYMBOLS) + 1)]
