league:
  checkpoint_every: 240
  ticks_at_once: 1500000
  self_every: 6000000
  chance_layers: [256, 128]
  reuse: 3
  learner: {batch: 4096, memory: 1600000, averaging: 0.1}
