site_name: hexjourney
site_description: Overland travel rules for tabletop games
theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: brown
      accent: deep orange
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: brown
      accent: deep orange
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
  features: [navigation.sections, navigation.footer, content.code.copy]
extra_css: [theme/style.css]
extra_javascript: [theme/copy.js]
nav:
  - Home: index.md
  - tutorial.md
  - Guides:
      - guides/bot.md
      - guides/vtt.md
      - guides/campaign.md
      - guides/exploring.md
      - guides/games.md
      - guides/house-rules.md
      - guides/ready-made.md
      - guides/recipes.md
      - guides/whole-game.md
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
  theme/*.py
validation:
  anchors: warn
markdown_extensions:
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
hooks: [docs/theme/search.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/theme/api.py]
            heading_level: 3
            members_order: source
            separate_signature: true
            show_signature_annotations: true
            show_source: false
            show_root_heading: true
            show_root_full_path: false
            signature_crossrefs: true
            docstring_section_style: list
            filters: ["!^_"]
