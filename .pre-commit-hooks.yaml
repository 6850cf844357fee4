- id: agentcap
  name: agentcap
  description: Find LLM-agent loops with no turn, budget or time cap.
  entry: agentcap --force-exclude
  language: python
  files: \.(py|ipynb|[cm]?[jt]s|[jt]sx|vue|svelte)$
  # agentcap uses every core itself, and one process prints one report.
  require_serial: true
