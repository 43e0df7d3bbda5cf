# The English name of each term. No two terms share one, so that a name sent back as an answer
# means one option. Names are also read in English text: see english_words.yaml.

# Levels, answers and labels
一般: general
严重: serious
危急: critical
是: 'yes'
否: 'no'
都不是: none of these
不知道: don't know
部位: location
无附加条件: no further condition
表A.1: Table A.1
表B.1: Table B.1
变电、输电: substations and transmission
10 kV 配电: 10 kV distribution
继电保护作业风险表: Relay protection job risk table
巡检周期: inspection cycles
个: items
滴: drops

# Notes and questions
条目由模型从第三方 OCR 文本中提取，未与正式版本核对: Extracted by a model from a third party's OCR text, and not checked against an official edition
条目取自论文中的示例表，术语由英文回译，未与正式版本核对: Taken from an example table in a paper, and not checked against an official edition
保护装置异常必须人工复核: Any anomaly of a protection device must be reviewed by a person
是哪台设备的哪个部位？: Which part of which equipment is it?
请确认是哪一项：: Which of these is it?
电压等级是多少 kV？: What is the voltage level, in kV?
大约几秒一滴？: About how many seconds are there between drops?
漏油是哪种情形？: How is the oil leaking?
油位怎么样？: How is the oil level?
油迹占瓷裙的多大比例？: What share of the sheds is stained with oil?
与正常相的温差是多少 K？: How many K hotter is it than a normal phase?
热点温度是多少 ℃？: What is the hot-spot temperature, in °C?
程度如何？: How bad is it?
设备还能运行多久？: How long can the equipment stay in service?
有备用的吗？: Is a standby available?
是哪种声音？: What kind of sound is it?
损失占截面的百分之几？: What percentage of the cross-section is lost?
硅胶变色了多大比例？: What share of the silica gel has changed colour?
故障的占总数的几分之几？: What share of them has failed?
手动还能操作吗？: Can it still be operated by hand?
泄漏电流是初始值的几倍？: How many times its initial value is the leakage current?
沉降了多少厘米？: How far has it settled, in cm?

# Defect types
渗漏: leakage
过热烧损: overheating and burning
放电与绝缘: discharge and insulation
异响振动: noise and vibration
锈蚀老化: corrosion and ageing
破损断裂: damage and breakage
松脱缺失: loose or missing parts
变形位移: deformation and displacement
油位与压力: oil level and pressure
受潮与密封: moisture and sealing
功能故障: functional failure
指示与信号: indication and signals
参数超标: readings out of limits
污秽异物与环境: pollution, foreign objects and surroundings

# Equipment
油浸变压器: oil-immersed transformer
干式变压器: dry-type transformer
SF6气体绝缘变压器: SF6 gas-insulated transformer
配电变压器: distribution transformer
主变: main transformer
配变: pole or pad transformer
站用变: station service transformer
电抗器: reactor
油浸站用（接地）变: oil-immersed station service (earthing) transformer
干式站用（接地）变: dry-type station service (earthing) transformer
油浸电抗器: oil-immersed reactor
干式电抗器: dry-type reactor
油浸电流互感器: oil-immersed current transformer
SF6电流互感器: SF6 current transformer
油浸电压互感器: oil-immersed voltage transformer
SF6断路器: SF6 circuit breaker
真空断路器: vacuum circuit breaker
少油断路器: minimum-oil circuit breaker
多油断路器: bulk-oil circuit breaker
柱上真空开关: pole-mounted vacuum switch
柱上SF6开关: pole-mounted SF6 switch
隔离开关: disconnector
接地开关: earthing switch
柱上隔离开关: pole-mounted disconnector
组合电器: gas-insulated switchgear (GIS)
开关柜: switchgear cabinet
充气式开关柜: gas-filled switchgear cabinet
金属氧化物避雷器: metal-oxide surge arrester
独立避雷针: free-standing lightning mast
分散式电力电容器: rack-type capacitor bank
电容器: capacitor
串联补偿装置: series compensation installation
悬式母线: suspended busbar
支撑式母线: post-supported busbar
穿墙套管: wall bushing
阻波器: line trap
接地网: earthing grid
直流电源设备: DC power system
架空线路: overhead transmission line
架空配电线路: overhead distribution line
电缆线路: cable line
电缆分支箱: cable branch box
跌落式熔断器: drop-out fuse
高压计量箱: HV metering unit
构筑物及外壳: distribution building or enclosure
配电自动化终端: distribution automation terminal
二次保护装置: secondary protection device
消弧线圈: arc-suppression coil
换流设备: converter equipment
旋转电机: rotating machine
通信设备: telecommunication equipment
安防设施: security system
站内辅助设施: substation ancillary plant
新能源设备: new-energy equipment

# Jobs
安全稳定控制装置: security and stability control device
UPFC保护: UPFC protection
断路器保护: circuit breaker protection
故障录波器: fault recorder
母线保护: busbar protection
公用设备: common equipment
光纤配线架: optical distribution frame
保信子站: protection information substation
电抗器保护: reactor protection
合并单元: merging unit
线路保护: line protection
主变保护: main transformer protection
电容器保护: capacitor protection
母联保护: bus coupler protection
站用变保护: station service transformer protection
备自投: automatic transfer scheme
继电保护: relay protection
智能终端: intelligent terminal
测控装置: bay control unit
低频减载装置: under-frequency load-shedding device
改造: retrofit
校验: verification
消缺: defect elimination
常规检修: routine maintenance
其他作业: other work
含三取二装置: includes a two-out-of-three device
对应一次设备停电: primary equipment de-energised
继电保护改造、校验、消缺除外: other than protection retrofit, verification or defect elimination

# Components and parts
本体: main body
油箱: tank
储油柜: conservator
净油器: oil purifier
呼吸器: breather
硅胶: silica gel
硅胶筒: silica gel container
油封: oil seal cup
干燥器: dryer
升高座: bushing turret
膨胀器: expansion bellows
隔膜: diaphragm
胶囊: bladder
油位: oil level
油位计: oil level gauge
油温: oil temperature
油压: oil pressure
润滑油: lubricating oil
端子箱: terminal box
灭火装置: fire-extinguishing system
断流阀: shutter valve
感温线: heat-sensing cable
油色谱装置: dissolved gas monitor
电气监测装置: electrical monitor
滤油装置: oil filter unit
滤芯: filter element
套管: bushing
末屏: test tap
外绝缘: external insulation
伞裙: shed
绝缘子: insulator
支柱绝缘子: post insulator
玻璃绝缘子: glass insulator
复合绝缘子: composite insulator
盆式绝缘子: basin insulator
芯棒: core rod
钢帽: steel cap
釉面: glaze
接头: joint
线夹: clamp
耐张线夹: tension clamp
引流板: jumper pad
并沟线夹: parallel-groove clamp
接续管: splicing sleeve
UT线夹: UT clamp
引线: lead
导电回路: current path
触头: contact
触指: contact finger
二次触头: secondary contact
冷却器: cooler
散热片: radiator
潜油泵: oil pump
气泵: gas pump
风扇: fan
风叶: fan blade
油流继电器: oil flow relay
气流继电器: gas flow relay
控制箱: control box
有载开关: on-load tap changer
档位: tap position
气体继电器: Buchholz relay
压力释放阀: pressure relief valve
压力释放通道: pressure relief duct
测温装置: temperature indicator
非电量保护: non-electrical protection
铁心: core
绕组: winding
防雨罩: rain cover
排气孔: vent
防爆膜: rupture disc
压力: pressure
压力表: pressure gauge
微水: moisture content
气室: gas compartment
伸缩节: expansion joint
操作机构: operating mechanism
气动机构: pneumatic mechanism
液压机构: hydraulic mechanism
弹簧机构: spring mechanism
弹簧: spring
储能电机: charging motor
储能指示: spring-charged indicator
电机: motor
空气压缩机: air compressor
温湿度控制器: temperature and humidity controller
排污装置: blowdown device
气水分离器: air-water separator
安全阀: safety valve
皮带: belt
缓冲器: dashpot
储气缸: accumulator
接触器: contactor
分合闸指示: position indicator
分合闸线圈: trip or closing coil
绝缘拉杆: insulating rod
连杆: linkage
传动部件: drive parts
灭弧室: interrupter
均压环: grading ring
控制回路: control circuit
二次回路: secondary circuit
线缆: wiring
切换开关: selector switch
机构箱: mechanism box
电缆孔: cable entry
端子排: terminal block
接线端子: terminal
计数器: counter
照明: lighting
指示灯: indicator lamp
光字牌: annunciator window
加热器: heater
辅助开关: auxiliary switch
空气开关: miniature circuit breaker
熔丝: fuse
三相不一致保护: pole discrepancy protection
机械闭锁: mechanical interlock
电气闭锁: electrical interlock
电磁锁: electromagnetic lock
带电显示器: live-line indicator
柜体: cabinet
柜门: cabinet door
柜门锁: door lock
观察窗: inspection window
手车: withdrawable truck
元部件: components
母线桥: busbar bridge
母线室: busbar compartment
汇控柜: local control cabinet
壳体: casing
软母线: flexible busbar
管形母线: tubular busbar
矩形母线: rectangular busbar
电容单元: capacitor divider
电磁单元: electromagnetic unit
二次接线盒: secondary terminal box
泄漏电流: leakage current
泄漏电流表: leakage current meter
动作指示器: operation indicator
接地引下线: earthing down lead
接地体: earth electrode
接地装置: earthing arrangement
接地电阻: earthing resistance
接地电流: earthing current
接地箱: link box
护层保护器: sheath voltage limiter
回流线: earth continuity conductor
绝缘电阻: insulation resistance
回路电阻: contact resistance
直流电阻: DC resistance
基础: foundation
拉线棒: anchor rod
保护帽: protective cap
护坡: slope protection
支架: bracket
构架: support structure
杆塔: pole or tower
杆塔本体: pole or tower body
铁塔: lattice tower
钢管塔: tubular steel tower
钢管杆: steel pole
砼杆: concrete pole
大跨越塔: long-span crossing tower
横担: crossarm
爬梯: ladder
横档: rung
防坠装置: fall-arrest device
螺栓: bolt
塔材: tower member
脚钉: step bolt
钢圈: steel ring
叉梁: cross brace
焊缝: weld
镀锌层: galvanising
拉线: guy wire
钢绞线: steel strand
导线: conductor
子导线: sub-conductor
地线: shield wire
弧垂: sag
绝缘层: insulation layer
护套: sheath
绝缘罩: insulating cover
金具: fittings
锁紧销: locking pin
保险销: safety pin
弹簧销: spring pin
球头: ball end
挂环: shackle
串钉: clevis pin
防振锤: vibration damper
通道: corridor
树木: tree
建筑物: building
交叉跨越: crossing
标识: sign
杆号牌: pole number plate
防护设施: guard
防火措施: fireproofing
防火隔板: fire barrier
防小动物措施: vermin proofing
封堵物: sealing compound
电缆终端: cable termination
中间接头: straight joint
导体连接棒: conductor stalk
尾管: tail pipe
主绝缘: main insulation
充油电缆: oil-filled cable
电缆井: cable manhole
电缆沟: cable trench
排管: duct bank
隧道: tunnel
竖井: shaft
保护区: protection zone
井盖: manhole cover
盖板: cover slab
排水设施: drainage
通风设施: ventilation
墙体: wall
墙面: wall surface
门窗: doors and windows
内部: interior
路面: road surface
蓄电池: battery
防酸蓄电池: vented lead-acid battery
镉镍蓄电池: nickel-cadmium battery
阀控蓄电池: VRLA battery
连接条: connecting strap
极柱: terminal post
极板: cell plate
电解液: electrolyte
巡检仪: battery monitor
充电机: charger
高频充电机: switch-mode charger
相控充电机: thyristor charger
交流切换装置: AC changeover device
调压装置: voltage regulator
监控装置: monitoring unit
电源模块: power module
直流配电屏: DC distribution panel
交直流回路: AC and DC circuits
信号回路: signal circuit
绝缘监测设备: insulation monitor
直流装置: DC supply unit
保护装置: protection device
自动化装置: automation device
控制器: controller
面板: panel
电源: power supply
交流电源: AC supply
通信: communication
遥测: telemetry
遥信: remote signalling
电压: voltage
输出电压: output voltage
对地电压: voltage to earth
浮充电流: float current
整流输出: rectifier output
容量: capacity
内阻: internal resistance
比重: specific gravity
液面: electrolyte level
压降: voltage drop
稳流精度: current regulation accuracy
稳压精度: voltage regulation accuracy
纹波系数: ripple factor
电容值: capacitance
试验: test
开断次数: number of interruptions
操作次数: number of operations
跌落次数: number of drop-outs
截面: cross-section
埋深: burial depth
水平距离: horizontal clearance
线间距离: conductor spacing
对地距离: ground clearance
法兰: flange
阀门: valve
管道: pipe
玻璃: glass
表计: meter
接点: signal contact
交叉处: crossing point
辅助设备: auxiliary equipment
辅助设施: auxiliary facilities
辅助部件: auxiliary parts
金属部位: metal parts
附件: accessories
附属设施: ancillary facilities
SF6压力表及密度继电器: SF6 pressure gauge and density relay
SF6系统: SF6 system
互感器: instrument transformer
充电机单元: charger unit
冷却器系统: cooling system
分接开关: tap changer
地刀: earth switch
导地线: conductor or shield wire
导电接头和引线: connectors and leads
开关本体: switch body
引流线: jumper
接地系统: earthing system
控制机构: control mechanism
支持绝缘子: support insulator
断路器: circuit breaker
断路器操作机构: circuit breaker operating mechanism
本体及引线: main body and leads
构架及基础: support structure and foundation
母线: busbar
母线导体: busbar conductor
油箱（外壳）: tank (enclosure)
熔断器: fuse unit
电压互感器: voltage transformer
电容器本体: capacitor body
电流互感器: current transformer
电缆中间接头: cable joint
电缆本体: cable body
电缆通道: cable route
绕组及套管: windings and bushings
绝缘子串: insulator string
蓄电池巡检设备: battery monitoring equipment
蓄电池组: battery bank
通道环境: corridor surroundings
避雷器: surge arrester
铁件、金具: ironwork and fittings
镉镍蓄电池组: nickel-cadmium battery bank
阀控蓄电池组: VRLA battery bank
防酸蓄电池组: vented lead-acid battery bank
隔离(接地)开关: disconnector (earthing switch)
隔离开关本体: disconnector body
SF6压力表或密度继电器: SF6 pressure gauge or density relay
SF6气体: SF6 gas
SF6气隔: SF6 compartment
SF6管道及接头: SF6 pipes and joints
一次接线端子: primary terminal
主体: body
交直流接触器: AC or DC contactor
传动皮带: drive belt
储能弹簧: stored-energy spring
分合闸指示器: open/closed indicator
动作计数器: operation counter
在线油色谱检测装置: online dissolved gas monitor
在线滤油装置: online oil filter unit
在线电气监测装置: online electrical monitor
外体: outer body
外壳: enclosure
外壳和套管: enclosure and bushings
外护套: outer sheath
外护层: oversheath
密度继电器: density relay
导电接头: connector
导线接头及外部连接: conductor joints and external connections
工井及电缆沟: manhole and cable trench
带电显示仪: live-line display
干式套管: dry-type bushing
底座接头: base joint
开关: switch
引下线: down lead
引线及接线端子: leads and terminals
拉线UT线夹: guy wire UT clamp
拉线基础: guy wire foundation
接地连接: earthing connection
接地闸刀: earthing blade
接头和线夹: joints and clamps
接头工井: joint bay
接线桩头: terminal stud
接线端子排: terminal strip
控制及辅助元器件: control and auxiliary components
操动机构: drive mechanism
支撑绝缘子: stand-off insulator
散热片(管): radiator fins (tubes)
普通地线: ordinary shield wire
有载开关操动机构: on-load tap changer drive mechanism
有载开关机构箱: on-load tap changer mechanism box
本体端子箱: main body terminal box
杆塔基础: pole or tower foundation
杆塔身: pole or tower shaft
杆身: pole shaft
柜内装置: devices in the cabinet
柱头: terminal head
油箱本体: tank body
泄压安全阀: safety relief valve
法兰盘: flange plate
法兰盘尾管: flange and tail pipe
测量表计: measuring instrument
照明灯: lamp
瓷外套: porcelain housing
瓷套: porcelain sleeve
瓷柱: porcelain column
瓷瓶: porcelain
瓷瓶伞裙: porcelain shed
瓷绝缘子: porcelain insulator
电池连接条: battery connecting strap
电磁闭锁: electromagnetic interlock
电缆孔洞: cable opening
电缆排管: cable duct bank
电缆管沟: cable duct trench
电缆线路保护区: cable protection zone
电缆隧道: cable tunnel
相间连杆: interphase linkage
真空灭弧室: vacuum interrupter
空气管道: air pipe
终端套管: termination bushing
绝缘护套: insulating sheath
耐张线夹引流板: tension clamp jumper pad
联接金具: link fittings
自动排污装置: automatic blowdown device
设备线夹: terminal clamp
辅助开关接点: auxiliary switch contact
运行通道: service corridor
远方/就地切换开关: remote/local selector switch
连接处: connection
连接引线: connecting lead
连接部位: connection point
连接金具: connecting fittings
连接钢圈: connecting steel ring
闸刀: switch blade
隧道竖井: tunnel shaft
高、低压套管: HV and LV bushings
高、低压绕组: HV and LV windings

# Symptoms
渗漏油: oil leak
泄漏: leak
喷油: oil spraying
内部渗油: internal oil leak
漏气: gas leak
漏氮: nitrogen leak
漏液: electrolyte leak
爬酸: acid creep
漏水: water leak
渗水: water seepage
进水: water ingress
积水: standing water
浸水: submerged
受潮: damp
凝露: condensation
密封不良: poor sealing
封堵不严: not properly plugged
发热: overheating
表面温升异常: abnormal surface temperature rise
过热退火: annealed by overheating
冒烟: smoke
着火: fire
危险迹象: sign of danger
爆炸: explosion
炸裂: burst
烧损: burnt
焦味: burning smell
异味: unusual smell
放电: discharge
放电声: discharge sound
放电痕迹: discharge marks
局部放电: partial discharge
击穿: insulation breakdown
绝缘不良: poor insulation
零值: zero resistance
自爆: self-shattered
声音异常: abnormal sound
爆裂声: popping sound
振动: vibration
锈蚀: corrosion
漆层破损: damaged paint
剥落: peeling
老化: ageing
风化: weathering
露筋: exposed rebar
乳化: emulsified
变色: discoloured
油色发黑: blackened oil
破损: damaged
裂纹: crack
损伤: surface damage
损坏: broken
断裂: fractured
断开: disconnected
断线: broken wire
断股: broken strands
松股: loose strands
灯笼: birdcaging
熔断: blown
松动: loose
松弛: slack
脱落: detached
掉串: dropped string
缺失: missing
不全: incomplete
不规范: substandard
缺螺帽: missing nut
变形: deformed
弯曲: bent
扭转: twisted
鼓肚: bulging
倾斜: leaning
沉降: settlement
坍塌: collapse
倒杆: fallen pole
移位: displaced
冲刷: scouring
土壤流失: soil loss
取土: soil removal
施工: construction work
回填不够: insufficient backfill
外露: exposed
不平: uneven
缝隙: gap
污秽: pollution
异物: foreign object
鸟巢: bird nest
杂物: debris
易燃易爆物堆积: flammable or explosive material piled up
违章建筑: unauthorised building
可燃气体: combustible gas
距离不足: insufficient clearance
堵塞: blocked
结冰: frozen
卡涩: sticking
过低: too low
过高: too high
过多: too much
过少: too little
到零: down to zero
无油: no oil
超标: out of limits
接近上限: near the limit
不平衡: unbalanced
异常: abnormal
故障: fault
失灵: malfunction
拒动: fails to operate
拒分: fails to open
拒合: fails to close
误动: maloperation
非全相动作: pole discrepancy
操作失败: operation failed
电动操作失灵: motor operation fails
操作弹动: bounces when operated
合闸不到位: not fully closed
分闸不到位: not fully open
不到位: not fully in position
无法定位: cannot be positioned
滑档: tap runaway
跳开: tripped
停转: stopped
全停: all stopped
碰壳: rubbing the casing
切换不良: poor changeover
不能自动起动: fails to start automatically
不能建压: cannot build pressure
频繁打压: frequent pumping
打压超时: pumping overtime
打压不停泵: pump does not stop
无法储能: fails to charge
储能超时: charging overtime
无法励磁: fails to energise
接触不良: poor contact
接地不良: poor earthing
无明显接地: no visible earthing
接地故障: earth fault
短路: short circuit
开路: open circuit
中断: interrupted
失电: loss of power
直流无输出: no DC output
不能稳压: cannot regulate voltage
频繁重启: frequent restarts
不能复归: cannot be reset
对时不准: clock out of sync
无法关闭: cannot be shut
指示不正确: incorrect indication
指示偏位: indication off position
指示不清: illegible
与监控不一致: disagrees with SCADA
显示异常: abnormal display
无显示: no display
黑屏: black screen
花屏: garbled screen
不亮: not lit
报警: alarm
误发信: spurious signal
不能报警: fails to alarm
闭锁: lockout
动作: operated
轻瓦斯发信: Buchholz gas alarm
重瓦斯动作: Buchholz surge trip
挂错: wrongly hung
扭绞: twisted together
粘连: stuck together
冒泡: bubbling
摩擦: chafing
撞击: impact
外观缺陷: visible flaw
弱电线路搭挂: telecom lines attached
同杆高低压不同电源: HV and LV on one pole from different sources
上拔: uplift
接地: earthing
接线方式不当: improper wiring arrangement
滑坡: landslide

# Phenomena
CT瓷套破损: CT porcelain sleeve damaged
CVT二次电压报警: CVT secondary voltage alarm
SF6压力低: SF6 pressure low
SF6压力异常: SF6 pressure abnormal
SF6泄漏: SF6 leak
SF6湿度超标: SF6 humidity out of limits
三相不平衡: three-phase unbalance
三相电流不平衡: three-phase current unbalance
下移: slipped down
不平衡电流过大: unbalance current too high
不正确动作: incorrect operation
串钉移位: clevis pin displaced
串钉脱出: clevis pin coming out
主件脱落: main part detached
二次开路: secondary open circuit
二次短路: secondary short circuit
二次触头接触不良: poor contact at the secondary contacts
井盖不平: manhole cover uneven
井盖破损: manhole cover damaged
井盖缝隙过大: manhole cover gap too wide
井盖缺失: manhole cover missing
交流失电: loss of AC power
交流电源故障: AC supply fault
交流输入异常: AC input abnormal
交跨距离不足: insufficient clearance at a crossing
伞裙破损: shed damaged
位置指示异常: position indication abnormal
保护设施损坏: protective guard broken
保险销脱落: safety pin detached
储能弹簧损坏: stored-energy spring broken
储能指示异常: spring-charged indicator abnormal
元部件凝雾: misting on components
元部件污秽: components dirty
充电模块故障: charging module fault
光字牌不亮: annunciator window not lit
内部声音异常: abnormal internal sound
内部爆裂声: internal popping sound
内阻偏大: internal resistance high
冒烟着火: smoke or fire
凝雾: misting
分合闸不到位: incomplete opening or closing
分合闸指示异常: open/closed indicator abnormal
分合闸线圈烧损: trip or closing coil burnt
切换异常: abnormal changeover
剧烈冒泡: violent bubbling
加热器损坏: heater broken
动作不正常: operates abnormally
动静触头不到位: moving and fixed contacts not fully in position
压力低: pressure low
压力低报警: low-pressure alarm
压力低闭锁: low-pressure lockout
压力指示异常: pressure indication abnormal
压力释放动作: pressure relief operated
压力释放通道失效: pressure relief duct ineffective
压力降低: pressure falling
压力高: pressure high
压降超标: voltage drop out of limits
变形损坏: deformed or broken
变形老化: deformed or aged
合上后跳开: trips after closing
回路电阻不合格: contact resistance out of limits
埋深不够: burial depth too shallow
埋深不足: burial depth insufficient
基础破损: foundation damaged
堆积物: piled material
塔材缺失: tower member missing
墙体坍塌: wall collapsed
墙体裂纹: crack in the wall
墙面剥落: wall surface peeling
壳体破裂: casing ruptured
备自投功能不完善: automatic transfer scheme incomplete
备自投故障: automatic transfer scheme fault
外壳锈蚀: enclosure corroded
子导线扭绞: sub-conductors twisted together
子导线粘连: sub-conductors stuck together
容量不合格: capacity out of limits
容量不足: capacity insufficient
对地电压异常: voltage to earth abnormal
对地距离不足: ground clearance insufficient
封堵物脱落: sealing compound detached
封堵缺失: plugging missing
局放异常: abnormal partial discharge
干燥器损坏: dryer broken
建压超时: pressure build-up overtime
开断时喷油: oil spraying on interruption
开断次数接近上限: number of interruptions near the limit
开断次数超限: number of interruptions over the limit
异响: abnormal noise
异常放电声: abnormal discharge sound
引线断股: broken strands in the lead
引线脱落: lead detached
弧垂异常: sag abnormal
弹簧断裂: spring fractured
弹簧销脱出: spring pin coming out
弹簧销锈蚀失效: spring pin corroded and ineffective
微水超标: moisture content out of limits
感温线故障: heat-sensing cable fault
截面不足: cross-section insufficient
剩余截面: cross-section left
截面损失: cross-section loss
护坡倒塌: slope protection collapsed
护套破损: sheath damaged
护层保护器损坏: sheath voltage limiter broken
拒分拒合: fails to open or close
挂环变形: shackle deformed
挂环断裂: shackle fractured
指示灯不亮: indicator lamp not lit
指示灯异常: indicator lamp abnormal
指示灯熄灭: indicator lamp gone out
排水设施损坏: drainage broken
排油注氮断流阀动作: nitrogen-injection shutter valve operated
接地电流超标: earthing current out of limits
接地电阻不合格: earthing resistance out of limits
接点发信: signal contact alarm
接线烧损: wiring burnt
接线端子锈蚀: terminal corroded
控制故障: control fault
操作不正确: operates incorrectly
操作次数接近寿命: number of operations near end of life
操作次数超限: number of operations over the limit
操作面板损坏: operator panel broken
支架位移: bracket displaced
支架变形: bracket deformed
支架脱落: bracket detached
支架锈蚀: bracket corroded
故障跌落次数超限: number of drop-outs over the limit
散股: splayed strands
数据超标: readings over the limit
整流输出异常: rectifier output abnormal
断开或脱落: disconnected or detached
无可靠接地: no reliable earthing
无指示: no indication
无指示或损坏: no indication or broken
无法切换: fails to change over
无法建压: pressure does not build
无防火措施: no fireproofing
显示错误: wrong display
未封堵: not plugged
未浇制或浇制不全: not cast or partly cast
末屏接地不良放电: test tap discharge from poor earthing
末屏放电: test tap discharge
杂物堆积: debris piled up
柜门无法关闭: cabinet door cannot be shut
标识不清: sign illegible
标识偏移: sign displaced
标识缺失: sign missing
树枝状放电痕迹: treeing marks
树线距离不足: insufficient clearance to trees
档位显示异常: tap position display abnormal
桩头锈蚀: terminal stud corroded
模糊: blurred
歪斜: skewed
母线室封堵不严: busbar compartment not properly plugged
母线桥声音异常: abnormal sound from the busbar bridge
比重超标: specific gravity out of limits
气压异常: gas pressure abnormal
水平距离不足: horizontal clearance insufficient
污水浸泡: submerged in sewage
油位异常发信: abnormal oil level alarm
油位指示不清: oil level illegible
油位模糊: oil level blurred
油位计破损: oil level gauge damaged
油位过低: oil level too low
油位过高: oil level too high
油压到零: oil pressure down to zero
油封油过多: too much oil in the oil seal cup
油封油过少: too little oil in the oil seal cup
油封玻璃破损: oil seal cup glass damaged
油泵故障: oil pump fault
油温过高: oil temperature too high
泄漏电流异常: leakage current abnormal
泄漏电流超标: leakage current out of limits
法兰开裂: flange cracked
法兰松动: flange loose
浮充电流异常: float current abnormal
涂层剥落: coating peeling
润滑油乳化: lubricating oil emulsified
液压机构漏油: hydraulic mechanism oil leak
液面超限: electrolyte level out of limits
渗液: electrolyte seepage
温度过高: temperature too high
滑移: slipped
滤芯压力过高: filter element pressure too high
潮湿: humid
焊缝外观缺陷: visible flaw in a weld
焊缝裂纹: weld cracked
照明损坏: lighting broken
熔丝熔断: fuse blown
爬梯横档损坏: ladder rung broken
爬梯锈蚀: ladder corroded
爬酸漏液: acid creep or electrolyte leak
现场与监控温度不一致: local temperature disagrees with SCADA
玻璃破裂: glass shattered
球头锈蚀: ball end corroded
瓷套损伤: porcelain sleeve surface damage
电压异常: voltage abnormal
电容值超差: capacitance out of tolerance
电机损坏: motor broken
电机故障: motor fault
电源异常: power supply abnormal
电源故障: power supply fault
电缆孔封堵不严: cable entry not properly plugged
直流电阻不平衡: DC resistance unbalanced
相间短路: phase-to-phase short circuit
真空泡变色: vacuum bottle discoloured
破损进水: damaged with water ingress
硅胶变色: silica gel discoloured
硅胶筒玻璃破损: silica gel container glass damaged
硅胶筒破损: silica gel container damaged
稳压精度超标: voltage regulation accuracy out of limits
稳流精度超标: current regulation accuracy out of limits
空开合不上: miniature circuit breaker fails to close
管道破损: pipe damaged
管道锈蚀: pipe corroded
纹波系数超标: ripple factor out of limits
线夹断裂: clamp fractured
线夹破损: clamp damaged
线夹连接面缝隙: gap between clamp faces
线缆破损: wiring damaged
线缆破损老化: wiring damaged or aged
线缆老化: wiring aged
线间距离不足: conductor spacing insufficient
绝缘子设置不规范: insulator arrangement substandard
绝缘层破损: insulation layer damaged
绝缘层脱落: insulation layer detached
绝缘检测异常: insulation monitoring abnormal
绝缘电阻下降: insulation resistance falling
绝缘电阻不合格: insulation resistance out of limits
绝缘罩损坏: insulating cover broken
绝缘罩脱落: insulating cover detached
绝缘降低: reduced insulation
缺损: partly broken off
胶囊破损: bladder damaged
脱落断裂: detached or fractured
芯棒断裂: core rod fractured
螺丝脱出: screw coming out
螺栓松动: bolt loose
螺栓缺失: bolt missing
表计损坏: meter broken
装置报警: device alarm
计数器故障: counter fault
试验数据超标: test results out of limits
误报警: false alarm
调压控制失灵: voltage control malfunction
调档时空开跳开: miniature circuit breaker trips during tap change
路面不平: road surface uneven
输出电压异常: output voltage abnormal
运转异常: running abnormally
连接不可靠: unreliable connection
连接不良: poor connection
通信中断: communication interrupted
通信异常: communication abnormal
通风设施损坏: ventilation broken
遥信异常: remote signalling abnormal
遥测异常: telemetry abnormal
釉面剥落: glaze peeling
金具不全: fittings incomplete
金属膨胀器卡滞: expansion bellows sticking
金属膨胀器破损: expansion bellows damaged
钢帽裂纹: steel cap cracked
锈蚀或损伤: corrosion or surface damage
镀锌层开裂: galvanising cracked
镀锌层脱落: galvanising flaking off
阀门失效: valve ineffective
阀门故障: valve fault
防坠装置失灵: fall-arrest device malfunction
防小动物措施不完善: vermin proofing incomplete
防小动物措施缺失: vermin proofing missing
防护设施不规范: guard substandard
防护设施缺失: guard missing
防火措施不完善: fireproofing incomplete
防火措施缺失: fireproofing missing
防火隔板缺失: fire barrier missing
防碰撞设施损坏: crash barrier broken
防雨措施破损: rain cover damaged
隔膜破损: diaphragm damaged
面板指示异常: panel indication abnormal
面板无显示: no display on the panel
风叶破损: fan blade damaged
风叶碰壳: fan blade rubbing the casing
风叶脱落: fan blade detached
风扇故障: fan fault
马达故障: electric motor fault
高压熔丝熔断: HV fuse blown

# Facts
无关比例: unrelated percentage
无关电流: unrelated current
电压等级: voltage level
计时: time counted
滴数: drops counted
滴油间隔: time between drops
漏油形态: form of the leak
油迹瓷裙比例: share of sheds stained with oil
明显油渍: obvious oil stains
大量漏油: heavy oil leak
有渗漏: leakage present
渗油痕迹: traces of oil seepage
负压区: in the negative-pressure zone
油迹: oil stain
膨胀器冲顶: expansion bellows at the top stop
温升: temperature rise
环境温度: ambient temperature
油温高出历史值: oil temperature above past values
高出相邻五台均温: excess over the mean of five adjacent units
温度偏差: temperature deviation
相间温差: temperature difference between phases
温差: temperature difference
正常相温度: normal phase temperature
上层油温: top oil temperature
上层气体温度: top gas temperature
绕组温度: winding temperature
热点温度: hot-spot temperature
相对温差: relative temperature difference
相间温差异常: abnormal temperature difference between phases
温度明显上升: temperature clearly rising
油温明显上升: oil temperature clearly rising
整体温升偏高: overall temperature rise high
中上部温差大: large temperature difference in the upper part
冷却方式: cooling method
绝缘等级: insulation class
程度: severity
锈蚀程度: severity of corrosion
倾斜程度: severity of leaning
变形程度: severity of deformation
锈蚀形态: form of corrosion
穿透: perforated
影响运行: affects operation
危及运行: endangers operation
危及安全: endangers safety
影响安全: affects safety
影响闭锁: affects interlocking
影响接地: affects earthing
影响表计工作: affects the meter
影响其他装置: affects other devices
可运行: time it can stay in service
有发展趋势: getting worse
快速上升: rising fast
天气正常: fair weather
有备用: standby available
压力信号: pressure signal
低气压信号: low gas pressure signal
气压表区域: pressure gauge zone
闭锁操作: operation locked out
压力正常: pressure normal
破裂: ruptured
机构类型: mechanism type
异响类型: kind of sound
原因: cause
声源: source of the sound
内部放电声: internal discharge sound
明显放电: obvious discharge
可见电晕: visible corona
严重电晕: severe corona
开裂: split
超过第二裙: beyond the second shed
连续: continuous
调档过程中: during tap change
钢芯断股: steel core strands broken
钢芯断股数: number of broken steel core strands
损伤股数: number of damaged strands
断股数: number of broken strands
导线股数: strand count of the conductor
钢绞线股数: strand count of the steel wire
单股损伤深度: depth of damage in one strand
导线类型: conductor type
线型: wire type
引线可能脱出: lead may pull out
可能脱落: may fall off
可能断裂: may break
可跨越相间: could bridge phases
可致故障: could cause a fault
异物大小: size of the object
变色比例: share discoloured
自上而下变色: discoloured from the top down
总数: total number
故障数: number failed
故障比例: share failed
熔断根数: number of fuses blown
断裂根数: number fractured
炸裂只数: number burst
每串片数: discs in the string
良好片数: number of sound discs
自爆片数: number of shattered discs
零值片数: number of zero-resistance discs
耐张段内处数: number of places in the tension section
次数: number of times
异常路数: number of abnormal channels
错误个数: number of errors
直流接地: DC earth fault
回路短路: circuit shorted
元器件进水: water in the components
露珠: water droplets
外壳变形: enclosure deformed
可手动操作: can be operated by hand
能操作到位: can complete its travel
无法就地操作: cannot be operated locally
无法遥控: cannot be operated remotely
可正常监视: monitoring still possible
能监视读数: reading still possible
范围: extent
回路: circuit
显示状态: display state
位置指示: position indication
防鼠挡板: rodent barrier
可上传数据: can upload data
机构无法工作: mechanism cannot work
拐臂过死点: crank past dead centre
杆塔倾斜位移: pole or tower movement
取样结果: sample result
位置: position
无法操作方式: mode that fails
舞动多发区: in a galloping-prone area
位于路边: at the roadside
浸泡电缆: cables submerged
缺失量: amount missing
泄漏电流初值: initial leakage current
泄漏电流读数: leakage current reading
泄漏电流增幅: leakage current increase
泄漏电流初值比: ratio of leakage current to its initial value
初始值倍数: multiple of the initial value
一次绝缘电阻: primary insulation resistance
二次绝缘电阻: secondary insulation resistance
初值差: change from the initial value
整组容量: bank capacity
核对容量: tested capacity
不平衡率: unbalance rate
接线组别: vector group
系统电压: system voltage
杆型: pole type
杆塔类型: structure type
裂纹方向: crack direction
杆顶偏移: pole top offset
全高: full height
塔高: tower height
倾斜度: inclination
水深: water depth
取土深度: depth of soil removal
垂直距离: vertical clearance
距离规定值比: clearance as a share of the required value
埋深比例: burial depth as a share of the required value
剩余比例: share remaining
裂纹宽度: crack width
裂纹周长比: crack length as a share of the circumference
损伤形态: form of damage
达到泄压值: relief pressure reached
安全阀动作: safety valve operated
不能打压: cannot pump
引线拉直: leads pulled straight
面积: area
其他装置异常: other devices abnormal
接地短路或元件进水: earth fault, short circuit or wet components
指示可变化: reading still changes
接近第一报警值: near the first alarm value
带温度补偿: temperature-compensated
较历史值明显降低: clearly below past values
报警值占比: share of the alarm value
设备状态可见: equipment state visible
作五防判据: used for interlocking
防误功能缺失: interlock function lost
失去隔离作用: no longer isolates
明显变形: obvious deformation
不平衡度: degree of unbalance
更换后再次熔断: blown again after replacement
本体指示可见: local indication visible
有效接触: effective contact
累计开断次数: cumulative interruptions
能储能: charging still possible
满足短路通流: can carry the short-circuit current
阴雨天放电严重: heavy discharge in wet weather
破损范围: extent of damage
表面大面积脱落: large area of the surface spalled
蜂窝麻面: honeycombing
钢筋外露: reinforcement exposed
阶梯间裂缝: cracks between steps
水土流失: soil erosion
失去作用: no longer effective
埋深差值: burial depth shortfall
基础外露: foundation exposed
歪斜度: skew ratio
位于挂点上方: above the attachment point
地脚螺母缺失: anchor nuts missing
松动比例: share loose
主材包钢螺栓缺失: main member splice bolts missing
挂点螺母缺失: attachment point nuts missing
缺辅材: secondary members missing
缺节点板: gusset plates missing
辅材变形: secondary member deformed
主材弯曲度: main member curvature
弯曲度: curvature
下移量: downward slip
缺双帽数: number of lock nuts missing
任一螺杆无螺帽: a bolt has no nut at all
辅材弯曲: secondary member bent
光纤损伤: fibres damaged
单片高度: disc height
粉化龟裂或电蚀: chalking, crazing or electrical erosion
锌层损失: zinc coating lost
受力截面明显变小: load-bearing section clearly reduced
锈蚀面积比例: share of the area corroded
金属护套外露: metal sheath exposed
破损长度: damaged length
明显下降: marked decline
不平衡系数: unbalance factor
接地电流负荷比: ratio of earthing current to load
最大最小相比值: ratio of highest to lowest phase
大片油迹: large oil stains
盐灰密耐受比: deposit density as a share of the withstand level
龟裂: crazing
安全距离不足: insufficient safety clearance
贯穿: right through
油迹长度: oil stain length
油迹增长: oil stain growing
下方积油: oil pooled below
明显损伤: obvious damage
受损股数比例: share of strands damaged
阻水结构: water-blocking design
接头浸水比例: share of the joint submerged
浸水时间: time submerged
盖板高差: step between cover slabs
压到电缆: pressing on cables
影响通行安全: endangers passers-by
超限电池比例: share of cells out of limits
接地信号: earth fault signal
对地有电压: voltage to earth present
浮充压降: voltage drop on float
引起断线: has caused a wire break
内阻超均值: internal resistance above the mean
析出结晶: crystal deposits
电池损坏: cell broken
手动可切换: manual changeover works
自动可切换: automatic changeover works
控母电压: control bus voltage
对端: far end
触摸失效: touch input dead
模块数: number of modules
满足浮充: meets float charge needs
稳流偏差: current regulation error
稳压偏差: voltage regulation error
噪声: noise level
影响信号发送: affects signalling
检测误差: measurement error
正负母电压差: voltage difference between the positive and negative bus
发光: glowing
爬距损失: creepage distance lost
位置直观可见: position directly visible
倾斜角: tilt angle
导线紧绷: conductor taut
引线紧绷: leads taut
机构变形: mechanism deformed
倒杆危险: risk of the pole falling
经批准: approved
弧垂比例: sag as a share of the design value
大面积: large area
绝缘子类型: insulator type
拉线类型: guy type
明显松弛: obviously slack
电杆倾斜: pole leaning
锈蚀深度: corrosion depth
可正常操作: can be operated normally
电容偏差: capacitance deviation
相间电阻偏差: phase resistance deviation
线间电阻偏差: line resistance deviation
绝缘电阻降幅: fall in insulation resistance
可紧固引线: can still hold the lead
变压器类型: transformer type
超允许温度比例: excess over the permitted temperature
耕地: in farmland
有警示标识: warning sign present
耐压试验后: after a withstand test
有保护措施: protective measures in place
腐蚀进展快: corrosion advancing fast
腐蚀物沉积: corrosion deposits
截面明显变小: cross-section clearly reduced
镀层损失: plating lost
内部开始腐蚀: corrosion starting inside
压及设备: pressing on equipment
包方开裂: concrete encasement cracked
墙体开裂: wall cracked
凌空: left unsupported
大面积暴露: large area exposed
可能短时脱落: may fall off soon
墙面水珠: droplets on the walls
故障回路: faulted circuit
装置故障: device fault

# Values
渗油: seeping
油滴: dripping
油流: streaming
正常: normal
高于上限: above the upper limit
低于下限: below the lower limit
不可见: not visible
少许: a little
自冷: self-cooled (ONAN)
风冷: fan-cooled (ONAF)
强迫油循环风冷: forced-oil air-cooled (OFAF)
轻微: slight
中度: moderate
表面锈斑: surface rust spots
坑洼鼓包: pitting or blistering
长期: long term
短期: short term
不能: not at all
告警: alarm stage
第一报警: first-stage alarm
第二报警: second-stage alarm
液压: hydraulic
液压弹簧: hydraulic-spring
气动: pneumatic
附件松动: loose accessory
内部放电: internal discharge
内部爆裂: internal popping
外部附件松动: loose external accessory
非主变本身: not the transformer itself
未查明: cause not found
散热风扇: cooling fan
外部附件: external accessory
钢芯铝绞线: ACSR
裸导线: bare conductor
绝缘导线: insulated conductor
铝绞线类: stranded aluminium
小: small
大: large
较多: quite a few
大量: a large amount
个别: one or two
个别电池: individual cells
单组冷却器: single cooler group
部分: some
多处: several places
总电源: main supply
辅助回路: auxiliary circuit
主回路: main circuit
不清: unclear
偏差: off position
无: none
相反: reversed
合格: passed
未出: pending
辅材: secondary member
主材: main member
母线室柜间: between busbar compartments
重要受力材: key load-bearing member
一般斜材: ordinary diagonal member
承力部件: load-bearing part
就地: local
遥控: remote
少量: a small amount
水泥杆: cement pole
角钢塔: angle-steel tower
横向: transverse
纵向: longitudinal
浅表: superficial
分路: branch supply
接近允许值: near the permitted number
超过允许值: over the permitted number
接近机械寿命: near the end of mechanical life
单片: one shed
多片: several sheds
明显: obvious
充电装置: charging device
监控后台: SCADA
合成: composite
水平拉线: horizontal guy
干式: dry-type
电流: current
