#import "layout.typ": *
#show: sheet.with("Variant", 11pt)

#let field(label) = (label, box(width: 100%, height: 1.6em, stroke: (bottom: rule)))

#let room(part) = if part.options.len() > 0 {
  for option in part.options {
    grid(
      columns: (1.6em, 1.6em, 1fr),
      square(size: 0.8em, stroke: 0.6pt), strong(option.letter), prose(option.text),
    )
  }
} else {
  v(calc.min(14mm + 12mm * part.points, 110mm))
  if part.key != none {
    let rows = if part.numbers != none and part.numbers.shape.len() == 2 {
      part.numbers.shape.first()
    } else if part.numbers == none { 2 } else { 1 }
    let width = if part.kind == "number" { 40% } else { 75% }
    align(right, rect(width: width, height: 5mm + 7mm * rows, stroke: rule, align(left, text(8pt, faint)[Answer])))
  }
}

#v(8mm)
#align(center)[
  #text(20pt, strong(exam.title))

  #text(12pt)[#exam.minutes minutes #h(1.5em) #points(paper.points) #h(1.5em) Variant #paper.id]
]
#v(8mm)
#grid(
  columns: (auto, 1fr), gutter: 1em, align: bottom,
  ..field[Name], ..field[Student number], ..field[Signature],
)
#v(6mm)
- Check that you have all #context counter(page).final().first() pages, and write your student number on each.
- Work in the space below each task, and write the result in its box. The last page is spare.
- Where there are options, tick exactly one.

#exam.instructions
#v(6mm)
#align(center, table(
  columns: (auto, 75mm, auto, 25mm),
  align: (right, left, right, left),
  inset: 8pt,
  table.header([], [*Block*], [*Points*], [*Earned*]),
  ..paper.blocks.enumerate().map(((i, b)) => ([#(i + 1)], b.title, [#b.points], [])).flatten(),
  [], [*Total*], [*#paper.points*], [],
))

#for (index, group) in paper.blocks.enumerate() {
  pagebreak(weak: true)
  block-heading(index, group)
  for question in group.questions {
    stem(question)
    for part in question.parts {
      block(width: 100%, breakable: false, above: 1.2em, lettered(question, part, {
        prose(part.task)
        if part.options.len() == 0 and part.instruction != "" {
          block(above: 0.8em, text(0.88em, faint, emph(prose(part.instruction))))
        }
        room(part)
      }))
    }
  }
}

#pagebreak()
#align(center, text(faint, emph[End of the exam. Use this page if you need more room, and name the question.]))
