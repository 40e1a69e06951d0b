packages:
  - packages/*
  - apps/*
  - tools/*

# The templates name hloom by a plain range, so that a copy of one works outside the workspace.
linkWorkspacePackages: true

allowBuilds:
  esbuild: true
  koffi: false
  protobufjs: false
  webgpu: false
