# What Rollscope needs to build, run and test where apt cannot install it. setup.sh makes this
# environment in build/conda-env, and makes it again when this file changes.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx>=12
  - cmake>=3.25
  - ninja
  - ccache
  - pkg-config
  - qt6-main>=6.4
  - qt6-charts
  - libgl-devel
  - nlohmann_json>=3.11
  - yaml
  - fmt
  - giflib
  - poppler # the tests read exported PDFs back
# conda-forge has no Chromium. The tests of web pages use one on the PATH, and are skipped without.
