# Trials of a skater alone. In a field, the network is asked only to stay as it is.
league:
  trial_share: 0.25
  tried_within: 0
  ticks_at_once: 400000
  distances: [222, 500, 500, 500, 500, 500, 500, 777, 1000, 1000, 1000, 1000, 1500, 1500, 1500, 1500]
  field_sizes: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 6, 7, 8]
  bodies: [elite, elite, elite, elite, elite, world_class, world_class, elite_women, club, junior]
  members: [ddqn_1, scripted, rival, full_speed, time_trial, sit_and_sprint, brake_checker, weaver,
            shover, erratic, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2]
  self_play_share: 0.2
  exploiter_share: 0
  self_every: 0
  hold_policy: 400000
  validation_races: 20
  reuse: 2
  waiting_bias: 0
  temperature: 0.002
  learner: {learning_rate: 0.0002, batch: 1024, memory: 2000000, averaging: 0.1}
