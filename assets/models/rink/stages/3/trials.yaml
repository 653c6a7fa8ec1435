league:
  trial_share: 0.5
  ticks_at_once: 500000
  distances: [222, 500, 500, 500, 500, 500, 500, 500, 500, 777, 1000, 1000, 1000, 1000, 1000, 1000,
              1000, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 3000]
  field_sizes: [1, 1, 1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 7, 8]
  bodies: [elite, elite, elite, elite, elite, elite, elite, elite, elite, elite, elite, elite, elite,
           elite, elite, elite, world_class, elite_women, club, junior]
  members: [ddqn_1, scripted, rival, full_speed, time_trial, sit_and_sprint, brake_checker, weaver,
            shover, erratic,
            ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2, ddqn_2,
            ddqn_2, ddqn_2, ddqn_2, ddqn_2]
  relatives_share: 0.1
  equal_share: 0.7
  qualifying_share: 0.1
  self_play_share: 0.08
  exploiter_share: 0
  lone_share: 0.95
  self_every: 0
  hold_policy: 150000
  checkpoint_every: 300
  validation_races: 20
  chance_layers: [256, 128]
  reuse: 4
  waiting_bias: 0
  temperature: 0.002
  final_temperature: 0.001
  learner: {learning_rate: 0.0005, batch: 512, memory: 2500000, averaging: 0.1}
  reward: {clock: 0.1}
