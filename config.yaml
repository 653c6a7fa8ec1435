# Inside Line's settings. Edit them here, or put only the ones that you change in a file of your
# own and run: python main.py --config FILE

track:
  straight: 28.85          # m, length of each straight
  block_radius: 8.0        # m, radius of the line of blocks
  measuring_margin: 0.5    # m outside the blocks at which the lap is measured
  blocks_per_corner: 7     # the ISU sets seven
  rink_length: 60.0        # m between the end boards
  rink_width: 30.0         # m between the side boards
  rink_corner_radius: 8.5  # m, rounding of the boards
  first_dot: 0.5           # m from the inside to the first start dot
  dot_spacing: 1.3         # m between start dots
  dots_per_row: 5          # further starters take a second row
  row_spacing: 1.5         # m between the rows

physics:
  air_density: 1.25          # kg/m3
  drag_area_share: 0.16      # drag area (CdA) as a share of the body's surface
  friction_straight: 0.0046  # ice friction when upright
  friction_curve: 0.0059     # ice friction when turning at 1 g or more
  lean_cost: 2.2             # W/kg for each body weight of extra load on the legs in a turn
  braking: 2.0               # m/s2 that the brake adds to the resistance
  draft_saving: 0.32         # share of drag saved right behind a skater
  draft_full_gap: 1.0        # m behind, up to which the saving is whole
  draft_reach: 6.0           # m behind, at which it has faded to nothing
  draft_width: 1.0           # m to the side, at which it has faded to nothing
  skater_width: 0.7          # m between two skaters' centres when they touch
  contact_loss: 0.25         # m/s that both lose for each m/s at which they meet side on
  felling_speed: 4.0         # m/s; meeting faster than this fells both
  fall_rate: 0.001           # falls a second of a fresh skater who uses all their grip
  risk_doubling: 0.04        # share of the grip for which that risk doubles
  tired_strain: 0.18         # share of the grip that an empty fitness bar counts as using
  touch_strain: 0.2          # and a touch, for each m/s at which the two meet
  slide_friction: 0.25       # of a fallen skater on the ice
  time_down: 5.0             # s from a fall to skating on, on average

rules:
  brush_speed: 1.0       # m/s; meeting slower than this is a brush, and no foul in itself
  slowest_pace: 3.0      # m/s; whoever averages less over the distance does not finish
  fastest_reaction: 0.1  # s, quickest reaction to the gun
  slowest_reaction: 0.3  # s, slowest reaction to the gun
  form_spread: 0.02      # standard deviation of power and push from day to day, as a share
  qualifying_places: 2   # whoever is fouled while lying in these, and finishes outside them, is advanced

# Invented bodies, fitted to published times; they are nobody's measurements. Add your own by name.
#   mass           kg
#   height         m
#   aerobic_power  W that cost no fitness (critical power)
#   peak_power     W available when fresh
#   reserve        J of work above aerobic power in a full fitness bar
#   grip           g of sideways acceleration that the blades hold
#   push           m/s2 that the legs can give at rest
#   top_speed      m/s at which that push has faded to nothing
#   unevenness     standard deviation of grip and power from moment to moment, as a share
bodies:
  world_class:
    mass: 70
    height: 1.75
    aerobic_power: 250
    peak_power: 1090
    reserve: 20200
    grip: 2.04
    push: 6
    top_speed: 16.5
    unevenness: 0.056
  elite:
    mass: 70
    height: 1.75
    aerobic_power: 244
    peak_power: 1030
    reserve: 19400
    grip: 1.98
    push: 5.7
    top_speed: 16.2
    unevenness: 0.056
  national:
    mass: 70
    height: 1.75
    aerobic_power: 232
    peak_power: 960
    reserve: 18400
    grip: 1.92
    push: 5.45
    top_speed: 15.9
    unevenness: 0.056
  club:
    mass: 70
    height: 1.75
    aerobic_power: 206
    peak_power: 805
    reserve: 16100
    grip: 1.75
    push: 4.95
    top_speed: 15.0
    unevenness: 0.056
  elite_women:
    mass: 58
    height: 1.65
    aerobic_power: 186
    peak_power: 715
    reserve: 15100
    grip: 1.78
    push: 4.9
    top_speed: 15.3
    unevenness: 0.056
  junior:
    mass: 56
    height: 1.66
    aerobic_power: 150
    peak_power: 550
    reserve: 11700
    grip: 1.55
    push: 4.4
    top_speed: 14.2
    unevenness: 0.056

race:
  distance: 500       # m, a whole number of half laps
  skaters: 5          # 1 to 8
  body: elite         # the agent's and yours; scripted rivals are drawn around it

field:
  men: elite          # the bodies around which `fields` draws its races
  women: elite_women
  spread:             # standard deviations, as shares
    heat: 0.04        # of strength from heat to heat, in `fields` and `invent`
    strength: 0.035   # of strength from skater to skater
    burst: 0.1        # of the trade between a quick start and a deep reserve

play:
  difficulty: medium  # one of the levels below
  levels:             # your rivals' strength, as a share of yours
    easy: 0.85
    medium: 0.965
    hard: 1.03
    expert: 1
  temperatures:       # the agent's skill: an order that is worse by this much of a win is e times
    easy: 0.05        # less likely. With 0, or at a level that is not here, it takes its best
    medium: 0.005
    hard: 0
  looking_ahead: [expert]  # levels at which the agent is `lookahead`
  assist: true        # keeps you on a sound line and out of fouls
  steady_pace: 0.85   # the assist's pace with no key, as a share of the weakest skater's best
  countdown: 3        # s before the gun

meet:
  carry_over: 0.12    # share of the fitness spent in a race that is still missing in the next round

# Key names are pygame's: a, 1, up, space, left shift, f1, [+] (keypad) and so on.
keys:
  skating:                    # in your seat
    push: [up, w]
    flat_out: [space]
    glide: [down, s]
    brake: [b]
    hold_wheel: [c]           # while held, follows the skater ahead as closely as the agent does
    move_in: [left, a]
    move_out: [right, d]
    lean: [f, l]              # while held, the assist takes the tightest line: faster, and riskier
    exchange: [x, return]     # in a relay: pushes the next skater
    push_softer: [q]          # sets the effort of `push`, from 1 to 5
    push_harder: [e]
    take_over: [t]            # in Watch: takes the agent's seat, and hands it back
    next_choice: ["."]        # in Watch: skates on to the agent's next choice, and pauses
  two_players:                # in their seats, when two race at once
    first_push: [w]
    first_flat_out: [space]
    first_glide: [s]
    first_brake: [x]
    first_move_in: [a]
    first_move_out: [d]
    first_lean: [f]
    first_hold_wheel: [c]
    first_exchange: [e]
    second_push: [up]
    second_flat_out: [return, "[0]"]
    second_glide: [down]
    second_brake: [","]
    second_move_in: [left]
    second_move_out: [right]
    second_lean: [l, "[1]"]
    second_hold_wheel: [".", "[2]"]
    second_exchange: [m, "[3]"]
  riding:                     # on the road, which runs to the right
    sprint: [space]
    left: [up, w]
    straight: [right, d]
    right: [down, s]
    hint: [h]                 # each move's true chance of winning
  viewing:                    # in a race and in a replay
    pause: [p]
    slower: ["-", "[-]"]
    faster: ["+", "=", "[+]"]
    restart: [r]
    new_race: [n]
    view: [v]                 # the next camera; on the road, what the networks see
    thinking: ["9"]           # on the rink: what the agent weighs
    mute: ["0"]
  replay:                     # in a replay and on the result board
    play: [space]
    rewind: [left]
    skip: [right]
    results: [tab]
    race_this: [return]       # in an imported race: take a skater's place
    step_back: [","]          # a tick, a choice while thinking is shown, or on the road a turn
    step_on: ["."]
    loop_from: ["[", j]       # the range that is looped and exported; again at the same spot clears it
    loop_to: ["]", k]
    gif: [g]
    mp4: [m]
    png: [i]
    csv: [c]
  study:                      # in a replay of the rink
    previous_skater: [up]
    next_skater: [down]
    follow: [f]
    highlights: [h]
    phone: [w]                # an upright film of the chosen skater
    ghost: [o]
    video: [u]
    beside: [s]               # a second race
    in_step: [y]              # with it: by the clock, or by the place on the track
    add_clip: [l]             # to the playlist
    note: [t]
    arrow: [x]                # draws on the chosen skater
    pen: [q]                  # arrows, freehand lines or spotlights
    erase: [delete, backspace]
    undo: [z]
    branch: [b]
    drill: [d]
    review: [a]
    report: [e]
    first_moment: ["1"]       # plays a review's better line; on a player's result, retries there
    second_moment: ["2"]
    third_moment: ["3"]

display:
  width: 1280        # px, the window at the start
  height: 720        # px
  frame_rate: 60     # frames a second at most; the race ticks at 10 Hz regardless
  trail: 1.0         # s of blade marks behind each skater
  volume: 0.7        # in the window, from 0 to 1
  gif_width: 960     # px; exports are 16:9
  gif_rate: 20       # frames a second: 10, 20, 25 or 50, the rates that a GIF can time exactly
  video_width: 1280  # px, for MP4 and PNG
  video_rate: 30     # frames a second

# How `train rink` trains the agent. A step is one order to one skater.
league:
  minutes: 20              # length of a run without --minutes or --steps
  checkpoint_every: 300    # s between checkpoints, each with a validation
  validation_races: 200    # at each of 500, 1000 and 1500 m, against the best script
  ticks_at_once: 1000000   # skaters' ticks in a batch of races
  batches_at_once: 2       # raced between two spells of learning; raise it to use more cores
  distances: [222, 500, 500, 500, 500, 777, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1500, 1500,
              1500, 1500, 1500, 1500, 3000]  # m; each that fits the track gets a batch in turn
  field_sizes: [1, 1, 2, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 7, 8]  # drawn evenly
  bodies: [elite, elite, elite, elite, world_class, elite_women, club, junior]  # drawn evenly
  relatives_share: 0.2     # of races, in a stronger or weaker relative of that body
  equal_share: 0.4         # of races with everyone in the same body; in the rest they are drawn
  qualifying_share: 0.25   # of races that are for the qualifying places, and not to win
  members: [ddqn_1, ddqn_2, scripted, rival, full_speed, time_trial, sit_and_sprint, brake_checker,
            weaver, shover, erratic]  # pilots; earlier selves and exploiters join them. One that
                                      # is listed twice is met twice as often
  self_play_share: 0.4     # of races with the agent in every seat
  exploiter_share: 0.1     # with one seat for an exploiter, which learns only to beat the agent
  lone_share: 0.4          # of the rest, in which members have all seats but one
  self_every: 3000000      # steps after which the agent joins the pool; 0 for never
  hold_policy: 600000      # steps for which a run with --from learns only state values and chances
  shared_layer: 256        # units in the first layer
  hidden_layers: [128]     # and in the further ones, for the advantages and again for the value
  chance_layers: [128, 64] # of the network that learns everyone's chances
  kind_layers: [128, 64]   # and of the one that guesses what kind of skater a rival is
  trace: 0.7               # share of each later surprise that counts in a target (lambda)
  trial_share: 0           # of the agent's choices at which others are tried too, and learned from.
                           # It needs good chances, so it suits a run with --from
  tried_within: 700        # m from the finish, beyond which only a skater alone learns from trials
  reuse: 4                 # times that a step is learned from
  temperature: 0.008       # an order that is worse by this much reward is e times less likely
  final_temperature: 0.002 # at the end
  waiting_bias: 0.12       # by which exploring leans to waiting early in a long race. It is no
                           # reward, and is gone by the middle of the run
  learner: {learning_rate: 0.0007, final_learning_rate: 0.00003, batch: 2048, memory: 800000,
            target_every: 25, averaging: 0.25}  # as under `training`
  reward:
    goal: 0.75       # for winning, or for qualifying
    beaten: 0.25     # for finishing ahead of every rival, and in proportion
    margin: 0.02     # for each second ahead of the rival who decides the goal, or behind
    clock: 0.3       # for each second saved in a sprint, where the time earns the next lane
    penalty: 0.3     # taken for a penalty, or for running out of time
    fall: 0.2        # taken for a fall, which hurts even when the race is lost

# The tick-level learner, which picks an action on every tick: `train rink --preset ticks`.
training:
  minutes: 20              # length of a run without --minutes
  races_at_once: 256       # races stepped together
  distances: [500, 500, 500, 500, 500, 1000, 1500]  # m, drawn evenly
  bodies: [elite, elite, elite, elite, world_class, elite_women, club, junior]  # drawn evenly
  replayed_races: 300      # invented races, rebuilt from roughened splits, to take a seat in
  replayed_share: 0.3      # of all training races
  inputs: rink             # rink: 72 features, relative to the track. paper: the paper's six
  masked: true             # leaves out actions that lead into the blocks, the boards or a rival
  dueling: true            # a value for the state, and advantages for efforts and directions
  reward_kind: race        # race: by the weights under `reward`. paper: its equations 12 to 15
  hidden_layers: [128, 96]   # units in each layer of the network that chooses
  value_layers: [192, 128]   # and of a dueling network's other half, which values the state
  checkpoint_every: 60     # s between checkpoints, each with a validation
  validation_races: 600    # races that choose the best checkpoint; a sixth as many of other distances
  learner:
    learning_rate: 0.0012        # at the start
    final_learning_rate: 0.00003 # at the end
    loss: huber                  # or squared
    discount: 0.98               # per tick
    return_steps: 1              # ticks of real reward in each target
    batch: 512                   # transitions in each update
    memory: 500000               # transitions kept
    warm_up: 20000               # transitions before the first update
    target_every: 50             # updates between copies to the target network
    exploration: 0.1             # chance of a random allowed action at the start
    final_exploration: 0.015     # and at the end
    twin_weight: 10              # of the loss on an action's lead over a second one; 0 tries none
    averaging: 0.1               # share of each such copy in the average that is the model
  reward:
    time: 1.0         # for each second gained on an even pace
    place: 0.3        # for each rival headed
    win: 1.2          # for winning
    foul: 3.0         # taken for a penalty, or for running out of time
    twitch: 0.002     # taken for each step by which direction or effort changes
    margin: 0.85      # in a long race, share of the best rival's gain in time that is taken off
    place_reach: 700  # m from the finish at which a place counts half

# Other learners, for `train rink --preset NAME` and `experiment`. Each is laid over `training`.
presets:
  ticks: {}                # `training` as it stands
  plain:                   # a textbook Double DQN, with our inputs and reward
    masked: false
    dueling: false
    hidden_layers: [128, 128]
    learner: {twin_weight: 0, averaging: 1}
  paper:                   # the paper's learner. It gives no width, discount or exploration
    races_at_once: 1
    distances: [500]
    replayed_share: 1
    inputs: paper
    masked: false
    dueling: false
    reward_kind: paper
    hidden_layers: [64, 64, 64, 64, 64, 64, 64]
    learner: {learning_rate: 0.0001, final_learning_rate: 0.0001, loss: squared, batch: 100,
              memory: 100, target_every: 70, twin_weight: 0, averaging: 1}
  paper_repaired:          # the same, with our reward
    races_at_once: 1
    distances: [500]
    replayed_share: 1
    inputs: paper
    masked: false
    dueling: false
    hidden_layers: [64, 64, 64, 64, 64, 64, 64]
    learner: {learning_rate: 0.0001, final_learning_rate: 0.0001, loss: squared, batch: 100,
              memory: 100, target_every: 70, twin_weight: 0, averaging: 1}

relay:
  strength: 1.11           # of invented teams, as a share of the bodies under `field`
  spread:                  # as under `field`, where `strength` is from team to team
    heat: 0.04
    strength: 0.018
    burst: 0.1
  training:                # for `train relay`. The keys that `league` has too mean the same here
    minutes: 10
    checkpoint_every: 120
    validation_races: 100  # of each relay
    races_at_once: 96
    self_play_share: 0.5   # of races with the agent in every team. The rest have ordinary teams too
    hidden_layers: [128, 96]
    trace: 0.8
    reuse: 6
    temperature: 0.02
    final_temperature: 0.004
    learner: {learning_rate: 0.001, final_learning_rate: 0.00004, loss: huber, discount: 1,
              return_steps: 8, batch: 1024, memory: 300000, warm_up: 10000, target_every: 25,
              twin_weight: 0, averaging: 0.2}
    reward:
      win: 0.6
      margin: 0.5          # at most, for finishing far ahead of every rival, or taken for far behind
      penalty: 0.3         # taken for a penalty, or for running out of time

road:
  course:
    rows: 32             # the race ends when a rider reaches the last
    columns: 8
    energy: 5            # sprints that the player starts with; in a duel, both riders
    rival_energy: 6
    energy_lot: 2        # in a duel each draws up to this much more or less, which the other can't see
    sidestep: 2          # columns in the player's move to the side; in a duel, both riders'
    rival_sidestep: 1
    slipstream: [2, 1]   # energy regained one row behind, two rows behind, and so on
    slipstream_width: 1  # columns to either side that it reaches
  turn_time: 0.6         # s for a turn, in real time and in replays
  training:              # the keys that the rink has too mean the same here
    minutes: 1
    most_races: 0        # ends a run before its minutes are up; 0 for no such limit
    races_at_once: 256
    image: bars          # bars: six bars, for plain layers. stacked: the source's, for its convolutions
    duel: false          # trains a rider for the duel, against its own earlier selves
    ramped: false        # spreads the result over the race's moves, rising to the last
    dueling: true
    hidden_layers: [128, 64]
    value_layers: [128, 64]
    checkpoint_every: 2
    validation_races: 3000
    learner: {learning_rate: 0.001, final_learning_rate: 0.00003, loss: squared, discount: 1,
              return_steps: 1, batch: 256, memory: 500000, warm_up: 10000, target_every: 50,
              exploration: 0.5, final_exploration: 0.15, twin_weight: 0, averaging: 0.2}
  presets:               # for `train road --preset NAME`; each is laid over road.training
    duel: {duel: true, minutes: 1.5, checkpoint_every: 5, validation_races: 1000}
    post:                # the source's learner. It gives no learning rate, discount or memory
      minutes: 30
      most_races: 20000
      races_at_once: 26  # about the turns of a race, which makes one update for each race
      image: stacked
      ramped: true
      dueling: false
      hidden_layers: [128]
      checkpoint_every: 15
      validation_races: 500
      learner: {final_learning_rate: 0.001, discount: 0.9, batch: 64, memory: 10000, warm_up: 1000,
                exploration: 0.1, final_exploration: 0.1, averaging: 1}
