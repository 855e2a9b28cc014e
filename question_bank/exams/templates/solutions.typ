#import "layout.typ": *
#show: sheet.with("Solutions to variant", 10pt)

#let parts(question) = question.parts.map(part => {
  let answer = if part.key == none { emph[By rubric] } else { prose(part.answer) }
  if part.kind == "construction" { answer = [#emph[For example] #answer] }
  let freedom = if part.numbers != none { part.numbers.up_to }
  if freedom != none { answer += emph[, up to #freedom] }
  ([#question.number (#part.id)], answer, [#part.points])
})

#let scheme(part) = block(width: 100%, fill: luma(243), inset: 8pt, breakable: false, {
  if part.key != none {
    show math.equation: it => if part.numbers == none { math.display(it) } else { it }
    par[*Key:* #prose(part.answer)]
  }
  set text(0.92em)
  [*#points(part.points).* #prose(part.scheme)]
  for mistake in part.mistakes [

    *Typical mistake:* #prose(mistake.answer) \ #prose(mistake.feedback)
  ]
})

#align(center)[
  #text(18pt, strong(exam.title))

  #text(12pt)[Solutions and marking scheme for variant #paper.id]

  #exam.minutes minutes, #points(paper.points), seed #exam.seed. Not for students before the exam.
]
#v(2mm)
#table(
  columns: (auto, 1fr, auto),
  align: (left + horizon, left + horizon, right + horizon),
  stroke: (x: none, y: 0.3pt + luma(190)),
  inset: (x: 5pt, y: 6pt),
  table.header([*Part*], [*Key*], [*Points*]),
  ..paper.blocks.map(group => group.questions.map(parts)).flatten(),
)

#for (index, group) in paper.blocks.enumerate() {
  block-heading(index, group)
  for question in group.questions {
    stem(question, aside: text(faint)[#raw(question.name), seed #question.seed #h(1em)])
    for part in question.parts {
      block(width: 100%, sticky: true, above: 1.4em, lettered(question, part, {
        prose(part.task)
        for option in part.options { block(above: 0.7em)[*#option.letter* #prose(option.text)] }
      }))
      block(width: 100%, stroke: (left: 1.5pt + luma(190)), inset: (left: 9pt, y: 2pt), {
        part.steps.map(prose).join(parbreak())
      })
      scheme(part)
    }
    question.follow_ups.map(prose).join(parbreak())
  }
}
