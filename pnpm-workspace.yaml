packages:
  - packages/*
  - apps/*
  - tools/*

allowBuilds:
  esbuild: true
  protobufjs: false
  webgpu: false
