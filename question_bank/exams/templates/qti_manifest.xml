<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="exam_{{ exam_id }}" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata>
    <schema>IMS Content</schema>
    <schemaversion>1.1.3</schemaversion>
  </metadata>
  <organizations/>
  <resources>
{% for ident in quizzes %}
    <resource identifier="{{ ident }}" type="imsqti_xmlv1p2">
      <file href="{{ ident }}/{{ ident }}.xml"/>
    </resource>
{% endfor %}
{% for path in figures %}
    <resource identifier="figure_{{ exam_id }}_{{ loop.index }}" type="webcontent" href="{{ path }}">
      <file href="{{ path }}"/>
    </resource>
{% endfor %}
  </resources>
</manifest>
