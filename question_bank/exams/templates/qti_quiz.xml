<?xml version="1.0" encoding="UTF-8"?>
{% import "pieces.html" as pieces %}
{% macro material(html) %}
<material><mattext texttype="text/html">&lt;div&gt;{{ html | forceescape }}&lt;/div&gt;</mattext></material>
{% endmacro %}

{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{% endmacro %}

{% macro metadata(kind, points) %}
<itemmetadata><qtimetadata>
{{ field("question_type", kind ~ "_question") }}{{ field("points_possible", points) }}
</qtimetadata></itemmetadata>
{% endmacro %}

{% macro feedback(name, html) %}
<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>
{% endmacro %}

{% macro processing() %}
<resprocessing>
  <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
  <respcondition continue="Yes">
    <conditionvar><other/></conditionvar>
    <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
  </respcondition>
{{ caller() }}
</resprocessing>
{% endmacro %}

{% macro essay(name, question, part) %}
<item ident="{{ name }}" title="{{ question.number }} ({{ part.id }})">
{{ metadata("essay", part.points) }}
<presentation>
{{ material(pieces.task(part, part.instruction) ~ pieces.options(part)) }}
  <response_str ident="response1" rcardinality="Single">
    <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
  </response_str>
</presentation>
{% call processing() %}
  <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
{% endcall %}
{{ feedback("general", pieces.solutions(question, [part], scheme=true)) }}
</item>
{% endmacro %}

{% macro choice(name, question, part) %}
<item ident="{{ name }}" title="{{ question.number }} ({{ part.id }})">
{{ metadata("multiple_choice", part.points) }}
<presentation>
{{ material(pieces.task(part, "")) }}
  <response_lid ident="response1" rcardinality="Single"><render_choice>
{% for option in part.options %}
    <response_label ident="{{ 100 + loop.index }}">{{ material(option.letter ~ ") " ~ (option.text | phrase)) }}</response_label>
{% endfor %}
  </render_choice></response_lid>
</presentation>
{% call processing() %}
{% for option in part.options %}
  <respcondition continue="Yes">
    <conditionvar><varequal respident="response1">{{ 100 + loop.index }}</varequal></conditionvar>
    <displayfeedback feedbacktype="Response" linkrefid="{{ 100 + loop.index }}_fb"/>
  </respcondition>
{% endfor %}
{% for option in part.options %}
{% if option.right %}
  <respcondition continue="No">
    <conditionvar><varequal respident="response1">{{ 100 + loop.index }}</varequal></conditionvar>
    <setvar action="Set" varname="SCORE">100</setvar>
  </respcondition>
{% endif %}
{% endfor %}
{% endcall %}
{{ feedback("general", pieces.solutions(question, [part])) }}
{% for option in part.options %}
{{ feedback(100 + loop.index, option.explanation | prose) }}
{% endfor %}
</item>
{% endmacro %}

{# Canvas takes every listed number as right, so typical mistakes go into the general feedback.
   A range, unlike an exact answer with a margin, is never mistaken for significant digits. #}
{% macro numerical(name, question, part) %}
{% set solution = pieces.solutions(question, [part]) %}
{% for box in boxes(part.numbers) %}
{% set prompt %}
{{ pieces.task(part, instruction(part.numbers)) }}
{% if box.label %}<p>Here, give only <strong>{{ box.label }}</strong>.</p>{% endif %}
{% endset %}
<item ident="{{ name }}_{{ loop.index }}" title="{{ (question.number ~ ' (' ~ part.id ~ ') ' ~ box.label) | trim }}">
{{ metadata("numerical", (part.points / loop.length) | round(9)) }}
<presentation>
{{ material(prompt) }}
  <response_str ident="response1" rcardinality="Single">
    <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
  </response_str>
</presentation>
{% call processing() %}
  <respcondition continue="No">
    <conditionvar>
      <vargte respident="response1">{{ "{:f}".format(box.key - box.tolerance) }}</vargte>
      <varlte respident="response1">{{ "{:f}".format(box.key + box.tolerance) }}</varlte>
    </conditionvar>
    <setvar action="Set" varname="SCORE">100</setvar>
  </respcondition>
{% endcall %}
{{ feedback("general", solution) }}
</item>
{% endfor %}
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ exam.title }}, variant {{ paper.id }}">
<qtimetadata>
{{ field("qmd_timelimit", exam.minutes) }}{{ field("cc_maxattempts", 1) }}
</qtimetadata>
<section ident="root_section">
{% if exam.instructions %}
<item ident="{{ ident }}_instructions" title="Instructions">
{{ metadata("text_only", 0) }}
<presentation>{{ material(exam.instructions | escape) }}</presentation>
</item>
{% endif %}
{% for question in paper.questions %}
{% set name = ident ~ "_q" ~ loop.index %}
<item ident="{{ name }}" title="Question {{ question.number }}">
{{ metadata("text_only", 0) }}
<presentation>{{ material(pieces.stem(question, "$IMS-CC-FILEBASE$/figures/")) }}</presentation>
</item>
{% for part in question.parts %}
{% set item = essay if (question.name, part.id) in essays else choice if part.options else numerical %}
{{ item(name ~ part.id, question, part) }}
{% endfor %}
{% endfor %}
</section>
</assessment>
</questestinterop>
