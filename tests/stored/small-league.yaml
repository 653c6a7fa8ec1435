league:
  ticks_at_once: 8000
  distances: [222]
  validation_races: 2
  self_every: 300
  members: [scripted, rival]
  shared_layer: 4
  hidden_layers: [4]
  chance_layers: [4]
  doubt: 0.01
  learner: {batch: 64, memory: 5000, target_every: 2}
