"""The LaTeX commands that questions may use, with their Unicode forms."""

_GREEK = (
    "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ "
    "mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω "
    "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω"
)
_ORDINARY = (
    "ell ℓ infty ∞ partial ∂ nabla ∇ top ⊤ prime ′ emptyset ∅ varnothing ∅ forall ∀ exists ∃ "
    "neg ¬ dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ star * ast * cdot · % % # # & & _ _ "
    "{ { } } | ‖ lVert ‖ rVert ‖ Vert ‖ lvert | rvert | vert | langle ⟨ rangle ⟩ "
    "lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉"
)
_INFIX = (
    "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ propto ∝ ll ≪ gg ≫ succeq ⪰ succ ≻ "
    "in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ cap ∩ setminus ∖ mid | perp ⊥ parallel ∥ "
    "to → rightarrow → leftarrow ← gets ← mapsto ↦ Rightarrow ⇒ implies ⇒ Leftrightarrow ⇔ iff ⇔ "
    "times × pm ± mp ∓ odot ⊙ otimes ⊗ oplus ⊕ circ ∘ land ∧ lor ∨ wedge ∧ vee ∨"
)
_OPERATORS = "sum ∑ prod ∏ int ∫"
_NAMES = "arg cos det dim exp inf lim ln log max min sin sup tan tanh Pr"


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return {f"\\{name}": sign for name, sign in zip(words[::2], words[1::2], strict=True)}


ORDINARY = _pairs(f"{_GREEK} {_ORDINARY}") | {"'": "′", "~": " "}
INFIX = _pairs(_INFIX) | {sign: sign for sign in "=<>+"} | {"-": "−"}
OPERATORS = _pairs(_OPERATORS) | {f"\\{name}": name for name in _NAMES.split()}
SPACES = {
    r"\,": " ",
    r"\;": " ",
    r"\:": " ",
    "\\ ": " ",
    r"\!": "",
    r"\quad": "\t",
    r"\qquad": "\t",
}
SIZES = {r"\left", r"\right", r"\big", r"\Big", r"\bigl", r"\bigr", r"\Bigl", r"\Bigr"}
ACCENTS = {
    r"\hat": "\u0302",
    r"\widehat": "\u0302",
    r"\tilde": "\u0303",
    r"\widetilde": "\u0303",
    r"\bar": "\u0304",
    r"\overline": "\u0304",
    r"\dot": "\u0307",
}
FONTS = {
    r"\mathbb": str.maketrans("ENPRZ1", "𝔼ℕℙℝℤ𝟙"),
    r"\mathcal": str.maketrans("HLN", "ℋℒ𝒩"),
    **{rf"\{font}": {} for font in ("mathbf", "boldsymbol", "mathrm", "mathsf", "mathit")},
}
SUPERSCRIPTS = dict(zip("0123456789+−()⊤Tdijkmnt′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᵀᵈⁱʲᵏᵐⁿᵗ′*", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=aehijklmnpstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₚₛₜₓ", strict=True))
