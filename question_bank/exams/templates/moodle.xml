<?xml version="1.0" encoding="UTF-8"?>
{% import "pieces.html" as pieces %}
{% macro text() %}<text>{{ caller() | forceescape }}</text>{% endmacro %}
<quiz>
{% for category, items in categories.items() %}
<question type="category">
  <category><text>$course$/top/{{ course }}/{{ category }}</text></category>
</question>
{% for item in items %}
{% set question = item.question %}
{% set asked = item.parts | map(attribute="id") | list %}
<question type="{{ 'cloze' if item.fields else 'essay' }}">
  <name><text>{{ question.name }}, seed {{ question.seed }} ({{ asked | join(", ") }}): {{ item.points | counted("point") }}</text></name>
  <questiontext format="html">
{% call text() %}
{{ pieces.stem(question, "@@PLUGINFILE@@/") }}
{% for part in question.parts if part.id <= asked[-1] %}
{% if part.id not in asked %}
<p><strong>({{ part.id }})</strong> <em>For reference only. Do not answer this part here.</em></p>
{{ part.task | prose }}
{{ pieces.options(part) }}
{% elif not item.fields %}
{{ pieces.task(part, part.instruction) }}
{{ pieces.options(part) }}
{% elif part.options %}
{{ pieces.task(part, "") }}
<div>{{ item.fields[part.id][0][0] }}</div>
{% else %}
{{ pieces.task(part, instruction(part.numbers)) }}
<table>
{% for row in item.fields[part.id] %}
<tr>{% for field in row %}<td>{{ field }}</td>{% endfor %}</tr>
{% endfor %}
</table>
{% endif %}
{% endfor %}
{% endcall %}

{% if question.figure %}
    <file name="{{ question.figure.name }}.svg" path="/" encoding="base64">{{ question.figure.svg | base64 }}</file>
{% endif %}
  </questiontext>
  <generalfeedback format="html">{% call text() %}{{ pieces.solutions(question, item.parts) }}{% endcall %}</generalfeedback>
  <defaultgrade>{{ item.points }}</defaultgrade>
{% if item.fields %}
{% for part in item.parts if part.hint %}
  <hint format="html">{% call text() %}<p>({{ part.id }}) {{ part.hint | phrase }}</p>{% endcall %}</hint>
{% endfor %}
{% else %}
  <responseformat>editor</responseformat>
  <responsefieldlines>15</responsefieldlines>
  <graderinfo format="html">{% call text() %}{{ pieces.solutions(question, item.parts, scheme=true) }}{% endcall %}</graderinfo>
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
