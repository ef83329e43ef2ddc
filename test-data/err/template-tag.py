class A:
{% if b %}
    c = 1
{% endif %}
