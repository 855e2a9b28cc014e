// What a paper and its solutions share. Strings are shown as they are; only `prose` is markup.
#let exam = json(bytes(sys.inputs.exam))
#let paper = json(bytes(sys.inputs.paper))

#let faint = luma(90)
#let rule = 0.5pt + luma(120)
// pandoc writes ∩ by its former name.
#let prose(markup) = eval(markup, mode: "markup", scope: (sect: sym.inter))
#let points(n) = [#n~point#if n != 1 [s]]

// Shrinks what is wider than the text.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})

#let sheet(role, size, body) = {
  set document(title: exam.title + ", " + role + " " + paper.id)
  set page(
    paper: exam.page_size,
    margin: (x: 22mm, top: 24mm, bottom: 22mm),
    header: context if here().page() > 1 {
      set text(9pt, faint)
      grid(columns: (1fr, auto), gutter: 1em, exam.title, if role == "Variant" [
        Student number: #box(width: 35mm, stroke: (bottom: rule))
      ] else [Solutions])
    },
    footer: context text(9pt, faint)[
      #role #paper.id #h(1fr) Page #here().page() of #counter(page).final().first()
    ],
  )
  set text(size, font: "New Computer Modern", lang: "en")
  set smartquote(enabled: false)
  set table(stroke: rule, inset: (x: 7pt, y: 6pt))
  show math.equation.where(block: true): it => block(width: 100%, align(center, fitted(it)))
  show figure.where(kind: table): it => block(width: 100%, breakable: false, it.body)
  // With fewer columns there is room to wrap the cells, and measuring a table is slow.
  show table: it => if it.columns.len() > 8 { fitted(it) } else { it }
  show raw.where(block: true): block.with(width: 100%, fill: luma(245), inset: 8pt, breakable: false)
  show heading.where(level: 1): set block(above: 1.8em, below: 1em)
  show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)
  body
}

#let block-heading(index, group) = heading[
  #(index + 1)#h(0.8em)#group.title #h(1fr) #text(0.75em, weight: "regular", points(group.points))
]

#let stem(question, aside: none) = {
  heading(level: 2)[
    Question #question.number #h(1fr) #text(0.85em, weight: "regular")[#aside #points(question.points)]
  ]
  block(width: 100%, sticky: true, prose(question.text))
  if question.figure != none {
    block(width: 100%, breakable: false, sticky: true, align(center, {
      image(bytes(question.figure.svg), format: "svg", width: 70%, height: 58mm, fit: "contain")
      text(0.88em, prose(question.figure.caption))
    }))
  }
}

// A part's letter and points stand beside it, unless it is the whole question.
#let lettered(question, part, body) = if question.parts.len() == 1 { body } else {
  grid(
    columns: (2em, 1fr, 4em),
    strong[(#part.id)], body, align(right, text(0.85em, faint, points(part.points))),
  )
}
