<?xml version="1.0" encoding="UTF-8"?>
{# Each part is a question of its own, with the scene, since Moodle may show it on its own page. #}
{% import "pieces.html" as show %}
{% macro html() %}<text><![CDATA[{{ caller() | trim }}]]></text>{% endmacro %}
<quiz>
{% for paper in papers %}
  <question type="category">
    <category><text>$course$/top/{{ heading.title | replace("/", "-") }} ({{ code }})/সেট {{ paper.letter }}</text></category>
  </question>
{% for pattern, question in paper.items %}
{% set number = loop.index %}
{% for part in question.parts %}
{% set index = loop.index0 %}
  <question type="{{ {'choice': 'multichoice', 'number': 'numerical', 'written': 'essay'}[part.form] }}">
    <name><text>{{ paper.letter }}{{ "%02d" % number }}.{{ index + 1 }}</text></name>
    <questiontext format="html">{% call html() %}
{{ show.scene(question) }}
{% for earlier in question.parts[:index] %}
<p><small>আগের অংশে ছিল: ({{ PARTS[loop.index0] }}) {{ show.text(earlier.prompt) }}</small></p>
{% endfor %}
<p><b>({{ PARTS[index] }})</b> {{ show.text(part.prompt) }}</p>
{% if part.form == "number" %}
<p>শুধু সংখ্যাটি ইংরেজি অঙ্কে লিখুন, কমা ছাড়া ({{ show.precision(part) }}{% if part.unit %}; একক: {{ show.text(part.unit) }}{% endif %})।</p>
{% endif %}
    {% endcall %}</questiontext>
    <generalfeedback format="html">{% call html() %}
{% if part.form == "number" %}
{{ show.scheme(part) }}
{% else %}
<p>{{ show.text(part.working if part.form == "choice" else part.sample) }}</p>
{% endif %}
<p>বইয়ে: {{ show.source(pattern) }}।</p>
    {% endcall %}</generalfeedback>
    <defaultgrade>{{ part.marks | plain }}</defaultgrade>
    <hidden>0</hidden>
{% if part.form == "choice" %}
    <single>true</single>
    <shuffleanswers>{{ "false" if part.in_order else "true" }}</shuffleanswers>
    <answernumbering>abc</answernumbering>
{% for option in part.options %}
{% set is_right = loop.index0 == part.position %}
    <answer fraction="{{ 100 if is_right else 0 }}" format="html">
      {% call html() %}{{ show.text(option.text) }}{% endcall %}

      <feedback format="html">{% call html() %}{{ "ঠিক।" if is_right else show.text("ঠিক নয়। " ~ option.why) }}{% endcall %}</feedback>
    </answer>
{% endfor %}
{% elif part.form == "number" %}
    <answer fraction="100">
      <text>{{ part.printed }}</text>
      <tolerance>{{ part.typed_leeway | plain(8) }}</tolerance>
      <feedback format="html"><text>ঠিক।</text></feedback>
    </answer>
{% for slip in part.slips %}
    <answer fraction="0">
      <text>{{ slip.value | fixed(part.places) }}</text>
      <tolerance>{{ part.typed_leeway | plain(8) }}</tolerance>
      <feedback format="html">{% call html() %}সম্ভাব্য ভুল: {{ show.text(part.slips_like(slip) | map(attribute="why") | join(" অথবা ")) }}{% endcall %}</feedback>
    </answer>
{% endfor %}
    <unitgradingtype>0</unitgradingtype>
    <showunits>3</showunits>
{% else %}
    <responseformat>plain</responseformat>
    <responserequired>1</responserequired>
    <responsefieldlines>5</responsefieldlines>
    <attachments>0</attachments>
    <graderinfo format="html">{% call html() %}
<p><b>নমুনা উত্তর:</b> {{ show.text(part.sample) }}</p>
{{ show.scheme(part) }}
    {% endcall %}</graderinfo>
{% endif %}
    <tags><tag><text>lesson_{{ pattern.lesson }}</text></tag></tags>
  </question>
{% endfor %}
{% endfor %}
{% endfor %}
</quiz>
