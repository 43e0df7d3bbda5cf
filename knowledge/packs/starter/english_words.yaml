# English wordings beside the names in english_names.yaml; these come first. Phrases are parted by
# commas. `a|b` is either word, `a|` may be left out, and `_` is a space inside one choice.
# Words are compared by their stems. A symptom's or a fact's words may come in any order.

unknown: 某某  # stands for a word that is not listed, at about the length of a Chinese one
denial: 未  # goes before a phrase with one of `denials` inside it
denials: not no cannot
not_after_unit: '[ -]?(?:phase|minute)'  # "pole 14 A phase" and "6 a minute" have no amperes

# Units that the standards do not use: [spellings, the pack's unit, factor].
conversions:
  - [inch inches, mm, 25.4]
  - [ft foot feet, m, 0.3048]

# Words and endings that the stemmer would merge with another word: insulator, insulation.
unstemmed: >-
  weathered burning soiled covering shift leaving sounding facing signed pinned piled guarded housed fanned tested
  insulated bushing housing building winding fitting casing lighting severe severed opening
  weathering operated dropped dropping setting bearing coupling crossing plating being evening
  leading coating charged stranded seconds heating ageing aging locked locking warning piping
  interrupted replaced repaired closing news spotted holed parted fused blocking causing covered
  issued rated required fogged fogging wires wiring deteriorating downed besides others activated
  completed inclined marked pitting pitted boxed lined ended
unstemmed_endings: ly ion or er ment able ible ity al ive ence ance ness

# Passed over wherever they stand. The verbs also end a noun.
verbs: is are was were am has have had having
fillers: >-
  the a an be been being do does did it its this that these
  those there their they them i we you he she my our your her me us can will would shall
  just also still already currently really someone somebody rather very so then here please about approximately
  roughly any own got get gets now only even
  actual apparently evidently presumably basically essentially generally mostly mainly largely
  simply merely definitely certainly indeed suddenly recently gradually eventually finally
  immediately urgently promptly asap unfortunately luckily anyway overall else such either
  whose who whom itself themselves something anything everything thing things let likewise
  yet respectively namely eg ie etc via regarding concerning according able seemingly meanwhile

# Passed over inside a phrase whose words come in another order.
links: of in on at to from with by for

same_as:
  not: "far from, anything but, isn't, aren't, wasn't, weren't, doesn't, don't, didn't, hasn't, haven't, hadn't, isnt, doesnt, dont, didnt, never, no longer, not yet"
  readable: can still| read, can still| be read, able to read
  auxiliary: aux
  worsening: still developing|moving|sinking
  also: not only|just
  cannot: "will|would|can|could neither, can't, cant, can not, can no longer, won't, wont, will not, will no longer, would not, wouldn't, could not, couldn't, unable to, fail to, failure to, refuse to, not able to, impossible to"
  "no": without, free of|from, no sign|trace|evidence of, not any, zero signs of
  is: "i'm, we're, they're, i'll, we'll, i've, we've, appears|seems|looks to be, turned out to be"
  about: approx ., approx, nearly, almost, circa, ~, approximate, at least, up to, as much as
  earth: ground, earthed, gnd
  transformer: xfmr, trafo, tx, xformer, txf
  breaker: cb, bkr
  temperature: temp ., temp
  degree: deg ., deg
  discolour: discolor, discoloration, discolouration
  colour: color
  fibre: fiber
  centre: center
  aluminium: aluminum
  galvanise: galvanize, galvanization
  energise: energize
  deenergise: de energise|energize, deenergize
  unauthorised: unauthorized, illegal, unapproved, unpermitted
  ageing: aging, aged
  gauge: gage, guage
  disc: disk
  arrester: arrestor
  busbar: bus bar, bus
  crossarm: cross arm
  leak: leakage, leaky
  seep: seepage, weep, ooze, sweat
  corrosion: corroded, rust, rusty, oxidised, oxidized, oxidation
  broken: broke, busted
  abnormal: abnormally, unusually, unusual, strange, odd, weird, irregular, anomalous, funny
  sound: noise
  obvious: clearly, evident, noticeable, noticeably, obviously, marked, markedly, significantly, significant, distinct
  incorrect: incorrectly, wrongly, wrong, inaccurate, erroneous
  pressurise: pressurize, build up| pressure, building up| pressure
  insufficient: inadequate, not enough, not|doesn't|don't have enough, not sufficient
  missing: absent
  rise: rose, risen, climb, increase, go|gone|went up
  fall: fell, fallen
  sink: sunk, sank, sunken, subside, subsidence, settle, settlement
  burn: burnt
  blow: blown, blew
  stick: stuck
  bend: bent
  lose: lost, loss
  come: came
  show: shown
  affect: impair, interfere with, effect|impact on
  endanger: threaten, jeopardise, jeopardize, threat|danger|risk to
  may: might, could, likely to, about to, liable to, ready to, at risk of, in danger of
  lamp: bulb, led
  manual: by hand, manually
  local: locally
  remote: remotely
  normal: normally
  frequent: frequently
  continuous: continuously, constantly
  operate: operation, operational
  function: functioning, functioned, functional
  malfunction: malfunctioning, malfunctioned
  indication: indicate
  deform: deformation
  severe: severely
  serious: seriously
  slight: slightly
  moderate: moderately
  heavy: heavily
  poor: poorly
  intermittent: intermittently, occasionally
  standby: backup, back up, spare, reserve, stand by
  scada: control room|centre|center, monitoring system, back end, master station, hmi
  phasea: phase a
  classa: class a

words:
  Z:
    ",": ",, —, –, which, because, since, while, whereas, causing, leading to, resulting in, due to, caused by, as a result"
    ";": ;
    "。": ., !, 。
    "?": "?"
    ";另外": in addition, additionally, besides, separately, furthermore, moreover, plus
  J:
    和: and, &, +, as well as, along|together with
    或: or, nor
    带: with
    但: but, however, although, though, except, apart from, other than
  G:
    未见: "no, neither, nothing"
    未: not
    不: cannot
  P:
    的: of, out of, for
    在: where, in, on, at, near, around, beside, next to, along, across, behind, within, into, onto, between, by, through, throughout, underneath, beneath, against, all over, during, after, when, towards
    从: from, away from
    到: to
  A:
    上: above, over, beyond, exceed, in excess of, past
    下: below, under
    比高: more|greater|higher|hotter|warmer|larger|bigger|longer|deeper|wider than, hotter, warmer, higher
    比低: less|fewer|lower|smaller|shorter|shallower|cooler than, short of
    快于: faster|quicker than
    慢于: slower than
    号: "#, number, nr, num"
    点: point
    3分之: third
    4分之: quarter
    5分之: fifth
    6分之: sixth
    8分之: eighth
    10分之: tenth
    深: deep, depth
    宽: wide, width
    长: long, length
    高: tall, height
    轻: light
    热点: hot spot, hotspot, hottest point|spot
    油: oil
    声: sound, hum
    漆: paint, paintwork
    疑: maybe, perhaps, probably, possibly, hopefully, assume, supposed to, should, need|have to check|confirm|verify, check|confirm|see if|whether
    每: /
    外: inch, feet, f, ° f, fahrenheit, degree f|fahrenheit  # its figure is left unread
    板: plate
    停: out, down, off
    失: gone
    位: level
    全不: none of, not one of
    升: up
    水: water, rain water, rainwater
  N:
    {一: "one, single", 二: "two, both, couple", 三: three, 四: four, 五: five, 六: six, 七: seven, 八: eight,
     九: nine, 十: ten, 十一: eleven, 十二: "twelve, dozen", 十三: thirteen, 十四: fourteen, 十五: fifteen,
     十六: sixteen, 十七: seventeen, 十八: eighteen, 十九: nineteen, 二十: twenty, 三十: thirty, 四十: forty,
     五十: fifty, 六十: sixty, 七十: seventy, 八十: eighty, 九十: ninety, 百: hundred, 千: thousand,
     "1.5": one and half}
  Q:
    一半: half
    1次: once
    2次: twice
    2倍: double
  U:
    秒: second, seconds, sec, secs
    分钟: minute, min, mins
    小时: hour, hr, hrs
    °c: degree, degree c|celsius|centigrade, celsius, centigrade, ° c
    k: kelvin
    "%": percent, per cent, pct
    mm: millimetre, millimeter
    cm: centimetre, centimeter
    m: metre
    mm2: square|sq millimetre|millimeter|mm
    cm2: square|sq centimetre|centimeter|cm
    ω: ohm
    kω: kilohm, kohm, kilo ohm
    mω: megohm, megaohm, mohm, mega|meg ohm
    gω: gigohm, gigaohm, gohm
    μω: microohm, micro ohm, uohm
    a: amp, ampere
    ma: milliamp, milliampere
    μa: microamp, microampere
    v: volt
    mv: millivolt
    kv: kilovolt
    db: decibel
    滴: drop
    次: times
    片: disc
    股: strand
    处: places, spots, locations
    路: channel
    巡检周期: inspection|patrol cycle|round|period
  D:
    轻微: slight, lightly, minor, mild, little, bit, bit of, faint, mildly, somewhat, not serious|severe|bad|heavy, not too serious|severe|bad
    中度: moderate, medium, fairly obvious
    严重: severe, serious, heavy, bad, badly, major, extreme, extremely, violently, violent, intense, grossly
    明显: obvious, visibly
    大量: large amount|number|quantity of|, lots|lot of, massive, numerous, plenty of
    较多: quite few, many, fair amount|number of|
    少量: small amount|number|quantity of|, few
    部分: partly, partially, part of
    完全: completely, totally, entirely, fully, all
    大面积: large area|areas of|, extensive, extensively, widespread
    多处: several|multiple|many|various places|spots|locations|points, several, multiple
    个别: one or two, individual, isolated
    横向: transverse, horizontal, circumferential, crosswise
    纵向: longitudinal, vertical, lengthwise
    连续: continuous, constant, nonstop, non stop, persistent, keeps
    间歇: intermittent, occasional, on and off, from time to time
  O:
    正常: >-
      normal, stay|remain normal, ok, okay, fine, alright, all right, healthy, as usual, in order, within|in normal| range|limits,
      work|run|operate|function normal|fine|properly|well|correctly|ok, nothing incorrect|abnormal, satisfactory, unchanged, steady, stable
    完好: intact, blue, good, in good condition|order|shape, undamaged, clean, tight, secure, dry, all good|well|clear
    无异常: no abnormality|abnormalities|anomaly|anomalies|problem|issue|defect, nothing to report, nothing found
    合格: passed, acceptable
  L:
    变电站: substation, station, switchyard, yard, s / s
    间隔: bay
    a相: phasea
    b相: phase b, b phase
    c相: phase c, c phase
    中相: middle|centre phase
    边相: outer phase
    高压侧: hv|high_voltage|primary side
    低压侧: lv|low_voltage side
    小区: residential area|estate, housing estate
    支线: branch|spur line, spur
    耐张段: tension section
  M:
    土: soil
    气体: gas
    配网: distribution, distribution network
    输电: transmission
    柱上: pole mounted
    油浸: oil immersed|filled|type
    干式: dry type, cast resin, air core
    真空: vacuum
    充气: gas filled|insulated
    高压: hv, high voltage
    低压: lv, low voltage
    二次: secondary
    一次: primary
    直流: dc
    金属: metal, steel, metallic
    混凝土: concrete
    外部: external, outer, outside, outdoor
    悬式: suspended, suspension, strain
    支撑: post supported, rigid
    液压: hydraulic
    气动: pneumatic
    三相: three phase, all three| phase
    风冷: onaf, fan|air cooled
    自冷: onan, self|naturally cooled
    强油风冷: ofaf, odaf, forced oil, forced oil air| cooled|cooling
    a级: classa, insulation classa, classa insulation
    b级: insulation| class b, class b insulation
    e级: insulation| class e, class e insulation
    f级: insulation| class f, class f insulation
    h级: insulation| class h, class h insulation
    c级: insulation| class c, class c insulation
  B:
    "": >-
      :, sign|signs|evidence of, found, find, see, seen, saw, observed, noticed, noted, spotted, detected, discovered, show, showing, appear,
      seem, look, look like, present, visible, heard, hear, audible, read, reading, measure, measured, measurement, reach, stand, value, unit, device, system,
      assembly, equipment, apparatus, side, top, bottom, base, upper, lower, end, left, right, front, rear, back, north, south, east, west,
      main, type, size, made, make, making, give, giving, gave, emit, producing, come, coming, become, became, turn, turned, going, go, went, start, started, begun, began,
      develop, developed, occurred, happened, rate, condition, state, status, slowly, slow, as, again, too, well,
      think, guess, hi, hello, thanks, thank, new, old, existing, whole, entire, section, piece, item, surface,
      covered, covering, down to, amounting to, full of, located, installed, mounted, fitted, attached, used, estimated, recorded, signal, received, issued, raised, active,
      day, night, week, month, year, moment, noon, monday, tuesday, wednesday, thursday, friday, saturday, sunday, o'clock, pm,
      what, how, like, want, wish, ask, tell, say, said, told, note, log, record, confirm, confirmed, identified, traced, found to, turn out, revealed, indicated,
      crew, team, staff, colleague, inspector, operator, engineer, technician, site, on site, field, office, street, avenue, village, town, city, district, county,
      one side, either side, corner, edge, middle, centre, face, part, portion, region, vicinity, first, 1st, 2nd, 3rd, last, next, same, particular, certain,
      amount, level of, quantity, degree of, extent of, range, average, peak, maximum, max, figure, result, data, count, speed, frequency, interval, dial, needle, pointer,
      take, took, taken, put, set, kept, use, using, try, tried, attempt, form,
      belong, connected, associated, corresponding, related, relevant, serving, feeding, incoming, outgoing, incomer, outlet, inlet, group, bank, pair, row, layer, hint of, trace of,
      as soon as, so far, at present, right now, as expected, no doubt, of course, by the way, all round, more or less,
      pretty, request, picked up, fit for, suitable for, way, leaving, extend, together, total, in total, suffered, sustained, experiencing, some, quite, somewhere, kind|sort of, phase, area
  Y:
    天气: weather
    年检: annual, yearly
    可能: may
    核对性放电: discharge|capacity test
    自动: automatic, automatically, auto
    电动: electrically, motorised, motorized
    手动: manual
    遥控: remote control|operate
    正负母: positive and negative busbar|pole
    深: of way through, way through
    坑洼: pitted, pitting, blistering
    浅表: shallow scratch
    取样: sample, oil sample, sampling, offline test|sample, lab test
    结果未出: result pending|awaited, awaiting|waiting result, result not back|available|ready
    液压弹簧: hydraulic spring
    原因不明: cause unknown|unclear, unknown cause, cause not known|identified
    是: "yes, yeah, yep, yup, affirmative, sure, correct"
    不: nope, negative
    都不是: none of above
    不知道: not know, not sure|certain, no idea, unsure, unknown, dunno, cannot tell|say|confirm|check, not checked|measured, hard to say|tell
    为什么: why, how come, explain, what basis|reason, on what basis|grounds, how decide, what reason for
    更正: correction, sorry, oops, mistake, meant, mean, misread, mistyped, typo
    其实是: actually, in fact
    如果: if, suppose, what if, in case
    是否: whether
    昨天: yesterday
    之前: previously, earlier, before, last time|week|month
    今天: today, this morning|afternoon|evening, tonight, morning, afternoon, evening
    合位: closed
    每: every, per, each
    每2秒: every other second
    比: compared to|with, versus, vs, than
    巡视: patrol, inspection, inspect, round, walkdown, routine inspection|patrol|check, night patrol, site visit, drone, drone patrol|inspection
    检查: check, examined
    测温: ir, infrared, thermal, ir|infrared|thermal scan|survey|imaging|image|camera|inspection|check, thermography, thermovision, scan
    汇报: report, informed, notified
    完毕: completed, complete, finished, done
    建议: recommend, suggest, need, require, advise
    工作票: work| permit, work order|ticket, permit to work, ptw
    作业: job, task, work, scope of work
    风险: risk, risk level|grade
    几级: what|which level|grade|risk_level
    计划: plan, schedule, tomorrow, next week|month|monday
    进行: carry|carried out, perform, conduct, undertake
    温度: temperature
    其他相: other phase, other two phase, remaining phase, normal|healthy|adjacent phase, others, other two
    其他: other, another, rest
    相邻: adjacent, neighbouring, neighboring, neighbour, neighbor, nearby, surrounding
    历史值: historical|past|previous|usual|earlier value|reading|level|record, history, usual, last year
    初始值: initial|original|baseline|factory value|reading|, what at commissioning, at|since commissioning, when new|commissioned, commissioning value|reading
    规定值: required|specified|design|regulation|standard|code|rated|minimum value|clearance|distance|depth|, requirement
    周长: circumference, perimeter
    剩余: remain, remaining
    负荷: load, loading, load current
    湿度: humidity
    读数: meter reading
    距离: distance, clearance
    操作: operate, operation
    运行: in service|operation, run, running
    地上: on earth
    晴: sunny, fine|clear|dry|good|normal weather, weather fine|clear|dry|good|normal
    下雨: rain, rainy, raining, wet|rainy|foggy weather, fog, foggy
    黄区: yellow|amber|alarm zone|band|range
    红区: red|lockout zone|band|range
    绿区: green zone|band|range|
    小: small, tiny
    大: large, big, huge
    高于上限: above|over|exceed|beyond|higher_than upper|maximum|max|top limit|mark|line|level|
    低于下限: below|under|lower_than lower|minimum|min|bottom limit|mark|line|level, below|under minimum|min
    不可见: not visible, invisible, cannot seen|see, out of sight
    可以长期运行: run|operate|stay|remain|continue long term, stay|remain in service long term, long term operation
    短期运行: run|operate|stay|remain|continue short term, stay|remain in service short term, short term operation, for short time|while, for time being
    不能继续运行: cannot stay|remain|continue in service|operation, cannot continue|keep running|operating, cannot continue to run|operate, must shut down, must taken out of service
    带电: live, energise, no outage|shutdown, stay|remain live|energise
    午饭: lunch, dinner, breakfast, canteen, cafeteria, pizza, coffee, restaurant, menu
    手机: phone, mobile, smartphone, iphone
    电脑: computer, laptop, pc, wifi, email, password, printer, keyboard
    工资: salary, wages, payroll, bonus, payday, expenses, overtime pay
    请假: holiday, vacation, day off, annual|sick leave, on leave, shift, roster, meeting
    电影: movie, film night, football, game, music, song, joke, poem, recipe
    天气预报: weather forecast, forecast, umbrella
    医院: hospital, doctor, headache, flu
    孩子: kid, child, children, wife, husband, daughter, son
    冰箱: fridge, refrigerator, washing machine, dishwasher, toilet, faucet, kettle, microwave
    家里: home, at home, apartment, kitchen, bathroom, bedroom, living room
    我的车: car, bike, bicycle, scooter, motorbike
  F:
    锈蚀深度: corrosion deep
    控母电压: control busbar
    故障比例: failure ratio|proportion
    不平衡度: unbalance|imbalance degree
    倾斜角: lean angle, angle of lean|tilt|inclination
    裂纹宽度: crack opening
    单股损伤深度: damage|cut depth, strand damage depth
    盖板高差: cover| slab out_of_level|stepped|offset, height|level difference between cover| slab|cover
    环境温度: ambient, air|outside|room|outdoor temperature
    相间温差: phase|interphase temperature difference, phase to phase temperature| difference, difference between phase
    温差: difference, delta t, temperature gap
    相对温差: relative difference
    温度偏差: deviation, discrepancy
    上层油温: top oil
    截面损失: cross section|sectional area| lose, section|area lose, cross section|sectional damaged
    垂直距离: vertical distance|gap
    全高: pole|total height
    杆顶偏移: top offset|deflection|displacement, offset
    倾斜度: tilt|lean ratio|rate
    不平衡率: imbalance|unbalance ratio, imbalance rate
    噪声: sound level
    弯曲度: bend ratio
    不平衡系数: imbalance factor|coefficient, unbalance coefficient
    爬距损失: creepage lose, creepage distance| reduced
  C:
    未有保护措施: no protection|mechanical_protection, unprotected
    腐蚀进展快: corrosion spreading|progressing fast|quickly|rapidly
    可能短时脱落: may fall|drop|come off at any time|moment
    明显放电: visible discharge|arc|spark
    钢芯断股: steel core cut
    严重大量漏油: heavy oil leak, leak oil badly, major|massive|large oil leak, lose lots|lot of oil
    达到泄压值: reach relief pressure|setting|value
    油温明显上升: oil temperature rise obvious|sharply|
    温度明显上升: temperature rise obvious
    拐臂过死点: over|past|beyond dead centre|point
    可上传数据: upload|send|transmit data, data upload|sent|transmitted
    能操作到位: reach full|end|final position|travel, complete stroke, operated fully|into_position
    可正常操作: operated normal, operable
    墙面水珠: water| droplet|bead on wall
    凌空: unsupported, suspended in air, hanging in air|midair|mid_air, undermined
    耐压试验后: after voltage|hipot|hi_pot withstand| test
    有保护措施: protected
    有警示标识: warning sign posted|in_place|fitted
    发光: glow
    触摸失效: touch not work|respond, touch unresponsive|fail|dead
    接地信号: earth alarm|signal, earth fault alarm
    油迹增长: oil| stain spreading|growing|bigger
    贯穿: all way through, through crack
    金属护套外露: metallic|aluminium|lead sheath exposed|showing|visible, expose metal|metallic|aluminium sheath
    锌层损失: zinc|galvanise lose|gone
    粉化龟裂或电蚀: chalking, electrical erosion
    未光纤损伤: optical| fibre intact|undamaged|ok|fine
    光纤损伤: optical| fibre broken|damage|affect
    位于挂点上方: above|over insulator string|, above|over suspension|hanging point
    蜂窝麻面: honeycomb
    阴雨天放电严重: heavy|severe|serious|bad discharge|arc|spark in|during rain|rainy|wet|damp weather|day|
    能储能: charge in_end|successfully
    有效接触: contact effective|adequate, make good|proper contact
    失去作用: useless, not effective, lose function|effect, not serve purpose
    失去隔离作用: not isolate|separate, lose isolation
    防误功能缺失: interlock lose|defeated, anti misoperation function lose
    作五防判据: used as|in interlock, part of interlock, interlock input|criterion
    位置直观可见: position seen|visible directly|, position checked|confirmed visually|by_eye
    设备状态可见: equipment|device|switch state|status|position visible|seen
    指示可变化: reading|needle|pointer|indication change|move|respond|follow
    引线可能脱出: lead may come|slip|fall|drop out|off|loose
    导线紧绷: conductor pulled|stretched| tight|taut, conductor stretched|strained
    引线紧绷: lead|jumper pulled|stretched| tight|taut, lead|jumper stretched|strained
    引线拉直: lead|jumper pulled|stretched straight
    不能打压: cannot pump up, not pumping
    机构无法工作: mechanism cannot|not operate|work|function|move, mechanism inoperable|disabled
    其他装置异常: other equipment|relay|device affect|malfunction|misbehaving
    影响其他装置: affect other equipment|relay|unit
    影响安全: affect safe
    影响接地: affect earth
    压及设备: press|rest|lying|bearing on equipment
    压到电缆: press|rest|lying|crush|bearing on cable, crush cable
    影响通行安全: endanger|hazard|affect pedestrian|traffic|vehicle|passers_by safety|, hazard to pedestrian|traffic
    影响运行: affect operation|service|running|use, affect normal|safe|equipment|line operation|running
    不影响运行: operation|service unaffected, operation|service not affect
    危及运行: endanger safe|equipment|line| operation|service|running
    危及安全: endanger people|personal|public|equipment safety|, safety hazard
    影响闭锁: affect interlock
    影响表计工作: affect gauge|reading
    有发展趋势: worsening, growing, spreading, deteriorating, worse, progressing, developing trend
    快速上升: rise quickly|rapidly|sharply|fast
    有备用: standby, standby available|running|ok|fine|normal|working, standby unit|pump|fan|cooler|supply available|running|started, switched to standby
    可手动操作: manual operated|operate|operation, manual operation possible|work|ok|fine|normal, manual work
    不可手动操作: manual operation fail|impossible, cannot manual operated|operate
    无法遥控: cannot remote operate|operated|control, remote control|operation fail, remote control|operation not work, no remote control
    无法就地操作: cannot local operate|operated|control, local control|operation fail, local control|operation not work
    不是无法遥控: remote control|operation work|ok|fine|normal
    不是无法就地操作: local control|operation work|ok|fine|normal
    能看清: readable, legible, possible to read
    能监视读数: reading possible
    可能脱落: may fall|drop|come off|out|down, may detach|fall
    可能断裂: may snap|fracture
    可跨越相间: may bridge|span|short phase, long enough to bridge phase
    可致故障: may cause short|trip|flashover|outage, may cause short circuit
    穿透: corrosion through, holed, penetrated
    自上而下变色: from top down|downwards, top down, from top to bottom
    自下而上: from bottom up|upwards, bottom up
    钢芯断股: steel core broken|severed|snapped, steel core strand snapped|severed
    钢芯完好: steel core intact|undamaged|ok|fine|good
    钢筋外露: rebar|reinforcing show|visible
    元器件进水: components|electronics wet|soaked, water reach components
    膨胀器冲顶: bellows|expander topped out, bellows|expander hit|at top
    调档过程中: during|while|when tap change, while|when change tap
    超过第二裙: past|over|exceed|beyond second|2nd shed|skirt, beyond|past|over two sheds
    位于路边: roadside, beside|by|near|next_to road
    浸泡电缆: cable underwater|soaking|immersed|flooded, cable under|in water
    经批准: authorised, authorized, with approval|permission
    未经批准: no approval|permission
    耕地: farmland, cultivated|arable land, field crops
    舞动多发区: galloping area|zone
    负压区: negative pressure zone|area|side|, suction side
    含三取二装置: including|include|includes| two|2 out of three|3 device|unit|logic|voting|, 2oo3
    对应一次设备停电: primary equipment|plant outage|off|dead|isolated|shut_down, primary equipment|plant out of service, line deenergise|outage, line out of service, deenergise, outage, line|equipment|circuit switched|taken out|off, line|equipment|circuit taken out of service, line|equipment|circuit dead|isolated|off, switched out
    倒杆危险: pole may fall|topple|collapse, risk of pole| collapse|toppling
    更换后再次熔断: blow again, blow again after replacing|replaced
    压力正常: gas pressure normal|ok|fine
    油位不可见: no oil level visible, oil level not|cannot seen|see|visible, no oil visible in gauge|sight_glass, cannot see oil, cannot see oil level, no oil showing, oil not visible
    油位低于下限: oil below minimum|min
    导线掉在地上: conductor|wire|line fall|lying|down|dropped on|to|onto earth|road, downed conductor|wire|line
    油色发黑: oil black|dark|darkened, oil turned black|dark
    直流接地: dc earth
    内部放电声: discharge sound inside
  terms:
    # Equipment
    主变: main|power|grid transformer
    变压器: transformer
    配变: distribution|pad_mounted|padmount|kiosk transformer
    柱上变: pole mounted|top| transformer
    站用变: station|auxiliary|house transformer, station service| auxiliary transformer
    接地变: earth transformer
    干式站用变: dry type station service| transformer
    油浸站用变: oil immersed|filled station service| transformer
    气体变: sf6 transformer, gas insulated transformer
    电抗器: shunt|series| reactor
    电流互感器: ct, cts
    电压互感器: vt, vts, potential transformer, capacitor|capacitive voltage transformer
    断路器: breaker, recloser
    SF6断路器: sf6|gas breaker, gas circuit breaker
    真空断路器: vacuum breaker, vcb
    少油断路器: minimum|low oil circuit| breaker
    多油断路器: bulk oil breaker
    油断路器: oil circuit| breaker
    柱上开关: pole mounted|top switch|breaker|recloser, pole mounted|top circuit breaker, pole switch, sectionaliser, sectionalizer
    隔离开关: isolator, disconnect|disconnecting|isolating|isolation|knife|disconnector switch
    接地开关: earth switch
    组合电器: gas insulated switchgear
    开关柜: switchgear, switchgear panel|cubicle, switch cabinet|panel, cubicle, switchboard, metal clad switchgear
    环网柜: ring main unit|cabinet, rmu
    充气柜: gas filled switchgear|cabinet|cubicle
    避雷器: arrester, lightning arrester, surge diverter, zno|zinc_oxide|metal_oxide arrester
    避雷针: lightning rod|mast
    电容器组: capacitor|cap bank
    串补: series capacitor|compensation|compensator, series capacitor bank
    阻波器: wave trap
    穿墙套管: through wall bushing
    接地网: earth grid|mat|mesh|network
    直流系统: dc system|supply, station dc, dc power supply|
    直流屏: dc panel|board|cabinet, dc distribution board
    线路: line, feeder, overhead line, ohl, power line
    输电线路: transmission line
    配电线路: distribution line|feeder
    电杆: pole, utility|power pole
    塔: tower, pylon
    铁塔: steel|transmission tower, steel lattice tower
    钢管杆: steel tube|tubular pole, tubular steel pole, monopole
    电缆: cable, power|underground cable
    电缆终端: cable head|terminal|end, sealing end, pothead, termination
    电缆中间接头: cable splice, cable straight|intermediate joint, intermediate joint
    电缆分支箱: branch box, cable distribution|junction|tap box, cable branch cabinet
    跌落式熔断器: dropout fuse, fuse cutout, cutout, cut out fuse, drop out fuse cutout, expulsion fuse
    计量箱: metering box|unit|cabinet
    配电室: distribution|switch|switchgear room, distribution building, switchroom
    开闭所: switching station
    配电终端: feeder|distribution|remote|automation terminal unit|, rtu
    保护装置: protection|protective relay|panel|unit|ied, relay, protection, numerical relay, protective device
    摄像头: camera, cctv, cctv camera
    围墙: fence, perimeter wall|fence
    大门: gate
    空调: air conditioner|conditioning
    灭火器: fire extinguisher, extinguisher
    水泵: water|sump|drainage|fire pump
    发电机: generator, diesel generator
    消弧线圈: petersen coil
    换流阀: converter|thyristor valve
    # Jobs
    安稳装置: stability control device|system|equipment|scheme|, security and stability control system|equipment|, special protection scheme
    断路器保护: breaker protection|relay, circuit| breaker failure|fail protection
    故障录波器: disturbance recorder, fault recording device|equipment, dfr, fault wave recorder
    母线保护: busbar differential protection|relay|, busbar relay
    公用设备: common|shared|public equipment|device
    光纤配线架: fibre|optical_fibre|fibre_optic distribution frame, fibre patch panel
    保信子站: protection information sub station, protection|fault information subsystem|system|substation
    线路保护: line differential|distance protection, feeder protection, line relay
    主变保护: transformer differential| protection
    电抗器保护: shunt reactor protection
    备自投: automatic transfer switch|device, auto transfer, automatic standby switching
    二次回路: secondary wiring|cable|loop
    改造: upgrade, renovation, renovate, refurbish, refurbishment, modification, modify, revamp, modernisation, modernization, retrofitting, refit
    更换: replace, replacement, replaced, swap, swap|change out, renew, renewal
    校验: verify, calibrate, calibration, periodic|routine|scheduled test|verification, commissioning, recalibrate
    消缺: defect removal|rectification|correction|repair|clearing|fix|fixing|handling, eliminate|fix|clear|rectify|remove|repair|correct defect, troubleshooting
    常规检修: regular|general|ordinary|periodic|scheduled maintenance, routine overhaul|servicing
    检修: maintenance, overhaul, repair
    安装: installation
    拆除: dismantle, decommission
    改定值: setting change, change setting
    # Parts
    本体: body
    本体油箱: main tank
    油箱: oil tank, tank wall|cover|lid|rim
    储油柜: oil conservator, conservator|expansion tank, oil pillow
    呼吸器: dehydrating|silica_gel breather, air dryer
    硅胶: gel, desiccant, silica
    硅胶筒: silica| gel cylinder|jar|canister|tube|cartridge, breather glass|cylinder|jar
    油封: oil cup|seal
    升高座: turret
    膨胀器: bellows, expander, metal bellows|expander
    胶囊: air cell|bag, rubber bag, capsule
    油位: level of oil
    油位计: oil gauge, oil level indicator|glass|window|meter, sight glass, oil sight glass, level gauge|indicator, conservator gauge
    油温: temperature of oil
    端子箱: marshalling box|kiosk|cabinet, terminal cabinet
    灭火装置: fire suppression|fighting|extinguishing system|device|, fire protection system|device, nitrogen injection system|
    油色谱装置: online| dga monitor|device|unit|, online| oil| chromatography|chromatograph monitor|device|unit|
    在线监测装置: online monitor|monitoring
    滤油装置: online| oil filter|filtration
    滤芯: filter, filter cartridge
    末屏: end screen|shield, capacitance|bushing tap
    伞裙: skirt, weather shed, petticoat
    绝缘子: disc|pin|suspension|tension insulator, insulator disc
    复合绝缘子: polymer|silicone|polymeric|synthetic insulator, silicone rubber insulator
    玻璃绝缘子: toughened glass insulator
    盆式绝缘子: spacer|cone insulator
    瓷绝缘子: ceramic insulator
    钢帽: iron cap, cap
    接头: splice, lug, terminal joint|connection|connector|pad, bolted joint|connection
    耐张线夹: strain|dead_end clamp
    并沟线夹: pg clamp
    接续管: compression|splice sleeve, mid span joint
    引线: lead wire, dropper
    引流线: jumper wire|lead
    导电回路: conducting|conductive path|circuit|arm|part, current carrying path|part
    触头: moving|fixed|main|static contact, jaw
    冷却器: cooler bank|group|unit, cooling unit|group|bank
    散热片: radiator| fin, cooling fin
    潜油泵: pump, submersible|circulating oil| pump
    风扇: cooling|cooler fan, blower
    风叶: blade of fan, impeller
    油流继电器: oil flow indicator, flow relay|indicator
    控制箱: control cabinet|cubicle|panel
    有载开关: oltc, ltc, load tap changer, on load tapchanger, tapchanger, diverter switch
    档位: tap position indicator, tap indicator
    气体继电器: buchholz, gas relay
    压力释放阀: prv, prd, pressure relief|release device|, relief valve, pressure release valve
    测温装置: thermometer, temperature gauge|meter|controller|sensor, oil|winding temperature gauge|indicator, oti, wti
    铁心: iron core
    绕组: coil
    防雨罩: rain shield|hood|cap|guard
    防爆膜: bursting disc, explosion proof membrane|diaphragm, explosion vent
    压力: gas|air pressure
    压力表: density monitor|gauge|meter|switch, sf6|gas gauge, manometer, gas pressure gauge
    微水: sf6|gas moisture|humidity content|, water content
    气室: gas chamber|zone, compartment
    操作机构: mechanism, actuator, drive, motor drive
    液压机构: hydraulic operating mechanism, hydraulic system|drive
    气动机构: pneumatic operating mechanism, pneumatic system|drive
    弹簧机构: spring operating|operated mechanism
    储能弹簧: closing|charging spring, energy storage spring
    储能电机: spring charging|charge motor, energy storage motor
    储能指示: spring charge|charged|charging indicator|indication|lamp|light, charge|charged indicator, energy storage indicator
    空气压缩机: compressor
    温湿度控制器: thermostat, humidistat, hygrostat, humidity controller
    缓冲器: buffer, shock absorber
    储气缸: air receiver|tank|reservoir
    分合闸指示: on off indicator, on / off indicator, open closed|close indicator, open / close indicator|indication, status indicator
    分合闸线圈: trip|closing|close|opening|tripping coil
    绝缘拉杆: insulated|insulating pull|operating rod
    连杆: connecting|operating|drive|pull|link rod, rod
    传动部件: transmission parts, drive shaft, crank, gearbox, shaft
    灭弧室: arc chamber|chute, arc extinguishing chamber, interrupting chamber
    真空泡: vacuum bottle
    均压环: corona ring
    线缆: wires, control cable|wiring
    切换开关: local / remote switch|selector, remote / local switch, local remote switch, changeover switch, selector
    机构箱: mechanism cabinet|housing|cubicle|enclosure
    电缆孔: cable hole|gland|penetration|inlet, cable entry hole
    端子排: terminal board|row
    计数器: surge|discharge|strike counter
    照明: cabinet|interior light|lamp
    指示灯: indicator|indicating|pilot|signal|status|run|running|power light|lamp, indicator
    光字牌: annunciator
    加热器: anti condensation heater, space heater, heating element|plate
    辅助开关: auxiliary contact, auxiliary switch contact
    空气开关: mcb, air switch, mini breaker
    熔丝: fuse link|wire|element|tube
    机械闭锁: interlock, five prevention interlock|
    电磁锁: solenoid|magnetic lock
    带电显示器: live|voltage indicator|display, voltage presence indicator, vpis, live line display device
    柜门: door of cabinet, box|panel|cubicle door
    门: door
    窗户: window
    门锁: lock, padlock
    观察窗: viewing|observation|sight window
    手车: truck, trolley, handcart, draw out unit
    母线室: busbar chamber
    汇控柜: lcc, local control cubicle|panel
    外壳: housing, shell, case
    箱体: box
    管形母线: tube busbar
    电容单元: capacitor unit|stack
    二次接线盒: junction box, secondary junction box
    泄漏电流表: leakage|leak current monitor|ammeter|gauge, leak meter|monitor
    接地引下线: earth lead|wire|strap|conductor|strip|cable|downlead, earth down conductor, downlead, down conductor, earth flat steel|bar
    接地体: earth rod|body|stake
    接地: earth
    接地电阻: footing resistance, resistance to earth
    接地电流: circulating current
    接地箱: earth|cross_bonding box
    护层保护器: sheath protector, svl
    回流线: return conductor|cable|wire, ecc
    绝缘电阻: megger, megger reading|test, ir value
    回路电阻: loop|circuit resistance
    直流电阻: winding resistance
    基础: footing, plinth, concrete base
    拉线棒: stay|guy rod
    保护帽: concrete|foundation cap
    护坡: retaining wall, revetment
    支架: support, rack, mounting bracket, tray
    构架: gantry, structure, frame, framework, steelwork
    杆身: pole body
    塔身: tower body
    杆顶: pole|tower top, top of pole|tower
    爬梯: climbing ladder
    防坠装置: fall arrester|protection, anti fall device|rail, fall arrest rail|system
    螺栓: screw, nut, fastener, anchor bolt
    塔材: member, tower steel, angle steel|iron, bracing
    主材: main|leg member, tower leg
    斜材: diagonal, diagonal member|brace
    脚钉: climbing peg|step|bolt, foot peg
    焊缝: weld seam|joint, welded joint|seam
    镀锌层: zinc coating|layer, galvanise coating|layer
    拉线: guy, stay wire, stay
    导线: wire, phase|line conductor
    子导线: subconductor, bundle conductor
    地线: overhead earth wire, sky|static wire
    绝缘层: insulation, conductor insulation
    护套: jacket
    外护套: outer jacket
    绝缘罩: insulation|insulated cover|boot|shroud|cap, shroud
    金具: hardware, line hardware|fitting
    锁紧销: cotter|split|r|w pin, cotter, pin
    挂环: hanging ring, u ring|shackle
    防振锤: damper, stockbridge damper
    通道: right of way, route, line corridor
    树木: branch, branches, tree branch, vegetation, bamboo
    建筑物: house
    标识: label, nameplate, name|id|identification|warning plate|sign|tag, signage, marker, tag, signboard, marking
    杆号牌: number plate|sign, tower number plate|sign, pole number sign|tag|
    防护设施: protective facilities|measures|sleeve, bollard, anti collision protection|device|marking|facilities, guard sleeve|rail, barrier
    防碰撞设施: crash|collision barrier
    防火措施: fire protection, fire stopping|proofing|seal|sealing|retardant|prevention, fire protection|prevention measures, firestop, fireproof coating|putty|tape
    防火隔板: fire partition|wall|board
    防小动物措施: rodent|vermin|animal|rat|mouse guard|proofing|protection|board|screen, small animal protection|measures|proofing
    封堵物: sealant, putty, plug
    电缆井: manhole, cable pit|well|vault|chamber
    电缆沟: trench, cable trough
    排管: duct, conduit, cable duct|conduit
    盖板: trench cover, cover plate, slab, cover
    排水设施: drain, drainage system|facilities
    屋顶内部: roof, ceiling
    内部: inside, internal, indoors
    蓄电池: cell, battery cell|string, storage|station battery
    阀控蓄电池: vrla, vrla cell, valve regulated lead_acid| battery, sealed lead acid battery
    防酸蓄电池: flooded|vented|acid_proof lead_acid| battery|cell
    镉镍蓄电池: nicd|nicad|ni_cd battery|cell|
    连接条: intercell|inter_cell connector|link|strap, strap, connecting bar|strip
    极柱: battery post|terminal, post
    充电机: battery charger, rectifier
    高频充电机: high frequency charger|rectifier
    相控充电机: phase controlled charger|rectifier, scr charger
    交流切换装置: ac transfer|changeover switch, ac changeover
    调压装置: dropper diode, silicon chain
    监控装置: monitor, monitoring module|device, supervisory unit
    电源模块: rectifier|charger|charging module, module
    绝缘监测设备: insulation monitoring device|unit|equipment, earth fault monitor|detector
    面板: screen, display, lcd, front|operator panel, touchscreen, touch screen
    电源: supply, power
    交流电源: ac input|power, ac power supply, ac mains
    通信: comms, comm, communication link|channel
    遥信: remote signal|indication, status signal, telesignal
    遥测: remote measurement
    电容值: capacitance value
    试验: test result|data, tan delta, dielectric lose, tested
    截面: cross sectional area
    埋深: buried, buried depth, depth of burial, embedment, embedment depth
    水平距离: horizontal distance
    线间距离: phase spacing|clearance, phase to phase clearance|distance|spacing, spacing
    对地距离: clearance|distance to|above earth, height above earth
    管道: piping, pipework, pipeline, tube, hose, oil pipe
    表计: gauge, ammeter, voltmeter, instrument
    路面: road, pavement
    把手: handle, lever, operating handle
    叶片: blade
    交流: ac
    节点板: gusset, gusset plate
    电缆本体: body of cable
    交叉处: cross, intersection
    容量: rated|nominal capacity
    # Symptoms
    漏油: oil leak|escape|spill, lose oil
    渗油: oil| seep, seep oil, damp with oil, damp|wet patch of oil
    滴油: oil| drip, drip oil, oil droplet
    流油: oil| stream|flowing_out|pour|running_down|running_out|gush, steady stream, stream of oil
    油迹: oil stain|mark|trace|film|patch|residue, oily, wet with oil
    一滩油迹: oil puddle|pool
    喷油: oil spray|spurt|squirt|jet|eject|spew
    漏气: gas|air|sf6 leak|escape, lose gas, hiss
    漏液: acid|liquid|fluid|electrolyte leak|seep
    爬酸: white crystal|deposit|powder|crust, acid creepage
    漏水: water|rain|roof drip, leak rain|rainwater
    渗水: water seep
    进水: water entered|entering|entry|inside|intrusion|penetration, rainwater|rain ingress|entered|entering, water getting in|into, moisture ingress
    积水: flooded, flooding, water accumulation|accumulated|pooling|pooled|logged|collected, waterlogged, ponding, full of water, puddle
    浸水: immersed|soaked|sitting in water, underwater, under water, soaked
    受潮: moist, moisture, wet, dampness
    凝露: dew, fogged, fogging, misted, condensate
    密封不良: bad|failed|faulty|damaged|worn|ageing|broken|perished seal|gasket, not sealed properly|well|tight, poorly|badly sealed, seal failure, not weatherproof|watertight
    封堵不严: unsealed, not sealed|blocked_off, unplugged, poorly|badly plugged, poor|incomplete plugging
    发热: overheat, hot, heating, heat, running hot, too hot, warm, high temperature, abnormal temperature|heating, overtemperature, over temperature, thermal anomaly
    冒烟: smoking, smoulder, smolder, fumes
    着火: burning, on fire, flame, ablaze, caught|catch fire, in flames, ignited, blaze
    烧红: glowing|glow red, red hot
    熔化: melt, molten
    沸腾: boiling, gurgling
    触电: shock, electric shock, electrocuted, injured, injury
    爆炸: explode, blow up|apart, blast
    烧损: burn, burn out|up|through, scorched, charred, burn mark|damage, singed, ablation, ablated, fried
    焦味: burn|burning smell|odour|odor, acrid smell
    异味: smell, odour, odor, abnormal smell|odour|odor, stink, ozone, ozone smell
    放电: arc, spark, flashover, flash over, flashed over, corona, tracking, electrical discharge
    放电声: crackle, crackling|sizzling|arcing|sparking|fizzing|buzzing_discharge sound, sizzle, fizz
    放电痕迹: flashover|arc|arcing|tracking|discharge mark|trace|track
    局部放电: pd
    击穿: punctured, puncture, breakdown, broken down electrically
    绝缘不良: low|bad|degraded|weak insulation
    零值: zero value
    自爆: self explosion|exploded|shatter|broken|burst, spontaneously shattered
    碎裂: shattered, smashed
    异响: noisy, abnormal|loud sound, rattle, rattling|humming|buzzing|grinding|knocking|clicking|banging sound, loud hum|humming|buzz, buzz, grind, knock, squeal, squeak, clunk, louder, clatter
    爆裂声: pop, bang, cracking|bursting|explosive sound
    振动: vibrate, shake
    锈蚀: corrosion
    浮锈: surface corrosion
    漆层破损: paint peel|flake|chip|blister|damage|lose, paint peel|flake|come off
    剥落: flake, spall, peel|flake off|away
    老化: deteriorated, perished, brittle, degraded
    风化: weathered, crumbling
    露筋: exposed reinforcing|steel bar
    变色: change colour, pink, turn pink|red, saturated
    破损: damage, chipped, chip, torn, tear, hole, broken off, breakage, ripped
    裂纹: fissure, hairline crack
    损伤: scratch marks, scratched, worn, wear, abraded, abrasion, gouged, nicked, scuffed
    断裂: snapped, severed, sheared, fracture, break, cut, parted, broken in two|half, cut through
    断开: open, disconnect, not connected, come apart
    断线: wire break, broken circuit
    断股: strand snapped|severed|break|breakage|cut|fractured, frayed
    松股: strand unravel|splayed|untwisted|spread, unravel
    灯笼: birdcage, bird cage
    熔断: blow, fused, blow out
    松动: loosen, looseness, come|worked loose, wobble, wobbly, not tight|secure|tightened, insecure
    松弛: slackened, not taut
    脱落: fall|drop|dropped|come off|out|away|down, dislodged, pulled|slipped|worked|popped out, hanging off|loose|down, dangling
    缺失: lose, stolen, lack, not fitted|installed, disappeared, removed, gone missing
    不规范: non standard|compliant, nonstandard, not standard|compliant, not installed|fitted|built|made|up| to standard, improper, not meet standard|requirement
    缺螺帽: nut missing
    变形: distorted, dented, dent, warped, buckled, misshapen, crushed
    弯曲: bend, bowed
    鼓肚: bulge, swollen, swell, bloated
    倾斜: lean, tilt, inclined, slanted, crooked, askew, out of plumb, lopsided, listing
    沉降: sink, earth sink
    坍塌: cave in, caved, toppled, fall over
    倒杆: pole|tower fall|toppled|down|snapped|collapsed, pole|tower come|fall down|over, pole broken in two|half
    移位: shifted, moved, out of place|position, misaligned, slid, slide, displacement
    冲刷: washed out|away, washout, scoured
    土壤流失: soil washed away, erosion, eroded
    取土: soil dug|excavated|removed|taken, soil dug|taken away, dig|digging|excavate|remove|take soil|earth away|out|
    施工: excavation, excavator, digging, digger, construction, pile driving, roadworks
    外露: uncovered, bare
    不平: not sit|sitting|lie| level|flush|flat
    缝隙: wide|large gap
    污秽: dirty, dirt, dust, dusty, contaminated, contamination, polluted, filthy, grime, soiled, fouled, bird dropping
    异物: foreign body|matter|material, kite, balloon, plastic bag|sheet|film|sheeting, plastic, banner, vine, creeper, tarpaulin, object
    鸟巢: nest, magpie nest
    杂物: rubbish, trash, garbage, junk, clutter, litter, rubble, building|construction material
    易燃易爆物堆积: flammable, flammable|combustible|explosive material|goods, straw, firewood
    违章建筑: unauthorised structure|construction|shed|house
    可燃气体: flammable|natural|marsh gas, methane
    距离不足: too close|near, too close|near to, insufficient distance, clearance|distance too small|short|low
    堵塞: clogged, obstructed, blockage, choked, not breathing
    结冰: ice, iced, icing, iced up, freeze
    卡涩: stick, jam, seized, stiff, binding, sluggish, hard to operate|move|turn, hardly|barely move|turn|operate, difficult to operate|move|turn
    过低: low, undervoltage
    不足: insufficient, not deep|big|large|thick|high|long|far enough, too shallow|small|thin, shallow, undersized
    下降: dropped, dropping, fall, decrease, decline, reduced, reduction
    过高: high, excessive, elevated, too large|big
    升高: rise
    过多: overfilled, overfull
    到零: zero, fall|dropped to zero, at zero
    无油: empty, out of oil, run dry
    超标: >-
      exceed|over|above|beyond|outside allowed|permitted|allowable|specified| limit|standard|spec|tolerance|threshold, out of spec|specification|tolerance|range|limit,
      exceed|over|above allowed|permitted|allowable value|number, unacceptable, unqualified, off spec
    接近上限: near|nearing|approaching end of mechanical|service| life, close_to|approaching|nearing|near allowed|permitted|upper| limit|maximum
    不平衡: imbalance, imbalanced, unbalance, out of balance
    异常: abnormality, anomaly, not normal|right|ok|good, problem, trouble, issue, erratic, unstable, fluctuating, incorrect
    故障: faulty, fail, failure, defective, not|cannot work|function, not work|function properly, out of order, dead, inoperative, broken down, stop working|functioning, not|cannot heat, ineffective, unserviceable
    失灵: unresponsive, not|cannot respond|count|register|advance, no response, stop counting
    拒动: cannot move|operated, not operate|move, cannot change tap
    拒分: cannot trip, not open|trip
    拒合: not close, cannot closing|reclose
    误动: misoperation, misoperated, maloperated, false|spurious|unwanted|nuisance trip|operation, mal operation, operated spuriously|falsely, trip for no reason
    非全相动作: pole disagreement|discordance, incomplete phase operation
    操作失败: unsuccessful, operation unsuccessful
    电动操作失灵: electric|electrical|motorised|motorized|motor|power operation fail|failure|fault|malfunction, cannot operated|operate electrically, electric|motorised|motorized|motor operation not work, cannot operated by motor
    操作弹动: bounce
    合闸不到位: not|cannot close fully|completely|properly|home, incomplete closing, partly|partially|half closed, short of fully closed, not closed all way
    分闸不到位: not|cannot open fully|completely|properly, incomplete opening, partly|partially|half open, short of fully open
    不到位: not in position|place, not fully| engaged|seated
    滑档: tap slip|slipping|overrun, run through taps, skip taps
    跳开: trip, trip out|off
    停转: stop, not|cannot run|running|turn|spin|rotate, stop running|turning|spinning|rotating, stalled, out of service
    全停: all cooler|fan stop, total shutdown|stoppage
    碰壳: rub|scrape|hit|touch|strike casing|housing|guard|shroud|case, rub|scrape against casing|housing|guard|shroud|case
    切换不良: not|cannot switch|change over|properly|correctly, not|cannot transfer|changeover, poor|bad|faulty switching, changeover|transfer fail|failure
    不能自动起动: not|cannot auto start, not|cannot start automatically|, not|cannot start by itself
    不能建压: not|cannot pressurise, pressure not|cannot build up|
    频繁打压: pump|compressor start|run|cycle frequent|often, pump too often, frequent pressurise, keeps pumping
    打压超时: pump|pumping timeout, pump run too long, take|took| too long to pressurise|pump, slow to pressurise
    停不下来: cannot stop, keeps running, run continuous|nonstop
    打压不停泵: pump cannot stop, pump run continuous|nonstop, pump keeps running
    无法储能: not|cannot charge|charged|recharge, not|cannot store energy, uncharged
    储能超时: charge|charging timeout, charge takes| too long, take|took| too long to charge
    无法励磁: not energise, not|cannot pull in, not|cannot pick up
    接触不良: bad|loose|intermittent contact, bad connection
    接地不良: poor|bad|loose earth connection|contact|bond, bad|badly|unreliable|improper earth, not properly|well|reliably earth
    无明显接地: not earth, no visible|obvious| earth connection|bond|, unearthed, ungrounded
    短路: shorted, short, short circuited
    中断: interruption, offline, lose link|connection
    通信中断: communication|comms lose|down|dropped, no communication|comms, not|cannot communicate|communicating
    失电: lose power, no power, power lose|failure|cut|outage, lose supply, unpowered
    直流无输出: no output
    频繁重启: reboot, restart, keeps rebooting|restarting, crash, hang up, freezes up
    不能复归: not reset, cannot clear
    对时不准: clock|time incorrect|drift|error, time sync|synchronisation|synchronization error|fail|failure|abnormal|incorrect
    无法关闭: not shut|latch, cannot latch
    门无法关闭: door cannot|not close
    指示不正确: incorrect|abnormal|false reading|indication|position, show|indicate|read|point incorrect, not match actual position|state|
    指示不清: unreadable, faded, blurry, cloudy, obscured, hard|difficult to read|see, cannot read, not readable|legible|clear
    与监控不一致: not match|agree scada, differ|different|inconsistent scada, mismatch, inconsistent, disagree
    显示异常: display incorrect|error|fault
    无显示: blank, not|cannot display, show|display nothing, no reading
    黑屏: display|screen dark, display black
    花屏: garbled, scrambled, flickering
    不亮: unlit, gone|went out, not|cannot light|illuminate, not|cannot light up, not on, extinguished, dark
    灯不亮: lamp|light out|off
    指示灯不亮: indicator|pilot|indicating|signal lamp|light out|off
    报警: alarm level, warning, alert, alarm signal
    误发信: spurious|nuisance alarm, false signal
    不能报警: not alarm, not|cannot raise|give alarm
    闭锁: lockout level, lock|locked out, blocking, blocking signal, locked
    动作: operated, actuated, activated, lifted, triggered
    轻瓦斯发信: light gas, light gas alarm|signal, buchholz relay| alarm, gas relay alarm, gas accumulation alarm
    重瓦斯动作: heavy gas, heavy gas trip|operated, buchholz relay| trip, gas relay trip
    挂错: incorrect hung|placed|fitted, mislabelled, mislabeled, upside down
    扭绞: tangled, entangled
    冒泡: bubble
    摩擦: rub, chafe
    撞击: hit, struck, collision, hit|struck by vehicle|car|truck|lorry
    弱电线路搭挂: telecom|communication|telephone|tv cable|line|wire attached|hung|strung|hanging
    交流失电: lose ac power|supply, ac power|supply lose
    油位异常发信: abnormal| oil level alarm|signal
    操作不正确: operated incorrect
    堆放: piled|stacked|heaped up, stacked, dumped, heap, piled
    无法定位: cannot|not lock|latch|locate|hold in|into position|place, cannot positioned|located
    卡滞: cannot racked|pushed in|out, cannot rack in|out, cannot withdrawn
    不完善: imperfect, not complete, partly missing, inadequately
    接地故障: multi|multiple|two point earth
    开路: open circuited
    锈穿: rust hole
    摩擦: rubbing against
    上拔: pulled|lifted up, heaved
    过热退火: annealed
    乳化: milky, emulsification
    粘连: clinging, clashing
    回填不够: backfill low|lacking|missing|sink
    接线方式不当: incorrect|improperly wired|connected
    锈斑: corrosion spot|stain|patch|streak
    偏大: on high side
    偏低: on low side
    不能稳压: cannot|not hold|stabilise|stabilize|maintain|regulate voltage
    埋深不足: not buried deep|deeply enough, buried too shallow
    试验超标: fail test|tests limit|, fail routine|preventive|insulation test, not pass test
    拒分拒合: cannot|not open or|nor|and close, cannot|not close or|nor|and open, neither open nor close
    发黑: black, blackened, turned|gone black|dark
    容量不合格: fail capacity|discharge test
    滑坡: landslip, mudslide
