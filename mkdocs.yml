site_name: hexjourney
site_description: Overland travel rules for tabletop games
theme:
  name: material
  font: false
  palette:
    primary: brown
    accent: deep orange
  features: [navigation.sections, navigation.footer, content.code.copy]
nav:
  - Home: index.md
  - tutorial.md
  - Guides:
      - guides/bot.md
      - guides/vtt.md
      - guides/campaign.md
      - guides/house-rules.md
      - guides/testing.md
  - rules.md
  - Reference:
      - reference/api.md
      - reference/formats.md
      - reference/saves.md
      - reference/limits.md
      - reference/speed.md
  - architecture.md
exclude_docs: |
  __pycache__/
validation:
  anchors: warn
markdown_extensions:
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions:
              - griffe_fieldz:
                  add_fields_to: docstring-attributes
            heading_level: 3
            members_order: source
            separate_signature: true
            show_signature_annotations: true
            show_source: false
            show_root_toc_entry: false
            docstring_section_style: list
            filters: ["!^_"]
