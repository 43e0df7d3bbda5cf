# Puts glossed English in Chinese order. A line is seen as `Z E主变 T油箱 S漏油 Z `: for each piece,
# its kind, its Chinese and a space. `<TE>` is one piece of either kind, and `{noun}` a phrase below.
#
# E equipment   T thing       L place      M modifier   V voltage   H how many of a thing
# S symptom     C statement   O in order   D degree     G negation  W work
# F measure     N number      U unit       Q quantity   P preposition   J conjunction
# Y plain word  X unknown     B blank      K is, has    Z stop       A ambiguous, for the rules to settle
phrases:
  noun: '<MVLXTEH>{0,8}<TEL>'
  asset: '<MVLXTH>{0,6}<E>(?:<MVLTEH>{0,6}<TEL>)?'
  state: '<GD>{0,3}<SO>(?:<J>?<GD>{0,3}<S>){0,4}'
  predicate: '<GDSCXYQFOW>(?:<J>?<GDSCXYQFOW>){0,7}'
  rest: '(?:[^Z ][^ ]* ){0,30}'
  time: 'Q[^ ]*(?:\d(?:s|min)|秒|分钟) '
  length: 'Q[^ ]*(?:m|米) '

# [pattern, replacement], in order. A rule is applied again while it still matches.
rules:
  # Numbers
  - ['(?<![一二三四五六七八九] )N(?=[百千] )', 'N一']
  - ['(N[^ ]*百 )J和 (?=N)', '\1']
  - ['(N[^ ]*百) N(?=[一二三四五六七八九] )', '\1零']
  - ['(N[^ ]*[十百千]) N(?=[^\d])', '\1']
  - ['(N[一二三四五六七八九十]+) N(?=[百千])', '\1']
  - ['(N[^\d ]+) A点 N', '\1点']
  - ['(?<!P从 )(N[^ ]+) (?:P到|J或) N(?=[^ ]+ U)', '\1到']
  - ['(?<!P从 )N([^ ]+) (?:P到|J或) Q', 'Q\1到']
  - ['N([^ ]+) A(\d+分之) ', 'Q\2\1 ']
  - ['A(\d+分之) ', 'Q\1一 ']
  - ['N(\d\d?/\d+ )(?!Ukv)', 'Q\1']
  - ['Q一半 <B>?U', 'Q0.5']
  - ['N[^ ]+ A外 ', 'X某某 ']
  - ['(N[^ ]+ )S滴油 ', '\1U滴 ']
  - ['A每 (?=U|{time})', 'Y每 ']
  - ['A每 ', 'J或 ']
  - ['(N[^ ]+ )T表计 ', '\1Um ']
  - ['N([^ ]+) U', 'Q\1']
  - ['Q([^ ]+kv )', 'V\1']
  - ['Q([^ ]+次 )(?=<BK>*(?:A比高 |Y初始值 |Y规定值 |Y历史值 ))|Q(\d+\.\d+次 )', 'A倍\1\2']
  - ['A倍([^ ]+)次 <BK>*(?:A比高 <BK>*)?(<Y>?)', '\2Q\1倍 ']

  # Asset numbers: No. 2 transformer, pole 14
  - ['(?:G未见 (?:Z。 )?|A号 (?:Z。 )?)N([^ ]+) ', 'M\1号 ']
  - ['(<EL>)N(\d+) (?!P的 <B>*N|<MS>?U|S断股 )', 'M\2号 \1']
  - ['(?<!号 )(<E>)(M\d+号 )(?!<MV>*<E>)', '\2\1']
  - ['Mt(\d )(?=<MV>*E)', 'M#\1']
  - ['(<E>)Mt(\d )', 'M#\2\1']
  - ['Mt(\d )', 'M#\1E主变 ']
  - ['N(\d+) ([A-Z])(?=号)', '\2\1']
  - ['(<TEL>)K (?=<B>*<M>*T)', '\1Y ']
  - ['(?<=Z )K (?={rest}Z\? )|(?<=Z[,。;] )K (?={rest}Z\? )', 'A疑 ']
  - ['K ', 'B ']
  - ['N[^ ]+ S异常 ', '']
  - ['(<SO>)J和 (?=<B>)', '\1Z, ']
  - ['<B>', '']

  # Counts: two of six fans, 3 shattered discs
  - ['N([^ ]+) P的 Q([^ ]+?)([片股]) ', 'Y共\2\3有 Q\1\3 ']
  - ['N([^ ]+) P的 N([^ ]+) (?=S断股 )', 'Y共\2股有 Q\1股 ']
  - ['N([^ ]+) P的 N([^ ]+) ', 'H共\2个有\1个 ']
  - ['N([^ ]+) (?=<M>?(?:S断股|S松股|C钢芯断股) )', 'Q\1股 ']
  - ['(Q[^ ]+股 )(C钢芯断股 )', '\2\1']
  - ['N([^ ]+) (<SOMDT>{1,3})U([片股处]) ', '\2Q\1\3 ']
  - ['N([^ ]+) (?:P的 )?(?=<SOM>{0,2}T[^ ]*绝缘子 )', 'H\1片 ']
  - ['N([^ ]+) (?:P的 )?(?=<SM>{0,2}T(?:接地引下线|引下线|拉线|接地体|熔丝) )', 'H\1根 ']
  - ['N([^ .]+) (?:P的 )?(?=<SM>{0,2}<TE>)', 'H\1个 ']
  - ['(Q[^ ]+片 )(<O>|Y剩余 )', '\2\1']
  - ['(Q[^ ]+股 )S破损 ', '\1S损伤 ']
  - ['(?<=[^ ] )S破损 (?=Q[^ ]+股 )', 'S损伤 ']
  - ['(<Q>)P的 U股 (<P>{noun})?S(?:损坏|断裂|破损) ', 'S断股 \2Z, F截面损失 \1']
  - ['U片 ', 'T绝缘子 ']

  # Rates: a drop every 3 seconds, 20 drops a minute
  - ['(Q[^ ]+滴 |U滴 )(?:Y每 |P在 )?U(秒|分钟) ', '\1Y每\2 ']
  - ['U滴 (?=Y每|P在 {time}|{time})', 'Q1滴 ']
  - ['({time})Y每 U滴 ', '\1Q1滴 ']
  - ['(?<!滴 )(Z[^ ]* (?:Y更正 |Y其实是 )?)(Y每 {time}(?=<Z>))', '\1Q1滴 \2']
  - ['(S滴油 (?:Z, )?)(?=Y每 {time}(?!Q))', '\1Q1滴 ']
  - ['A快于 (Q[^ ]+滴 (?:Y每 |P在 ))Q', '\1Q<']
  - ['A慢于 (Q[^ ]+滴 (?:Y每 |P在 ))Q', '\1Q>']
  - ['A快于 ', 'A比高 ']
  - ['A慢于 ', 'A比低 ']
  - ['U滴 (?=P在 )', 'S下降 ']
  - ['(T[^ ]*(?:压|压力|位|电阻|容量) )U滴 ', '\1S下降 ']

  # Comparisons: over 80 °C, 15 K hotter than phase A, from 0.5 mA to 0.8 mA
  - ['(?:A比高|A上) ([QNH])', '\1>']
  - ['(?:A比低|A下) ([QNH])', '\1<']
  - ['({length})(?:A上|A下|P从) (?=<MV>*(?:T导线|E线路|E架空[^ ]*) )', 'S距离不足 \1P在 ']
  - ['(<Q>)(?:A比高|A上) (F环境温度 )(?:P的 )?(?=Q)', 'F温升 \1Z, \2']
  - ['(<Q>)(?:A比高|A上) F环境温度 ', 'F温升 \1']
  - ['(<Q>)(?:A比高|A上) (<YLMTEFO>{1,4})', 'A比 \2Y高 \1']
  - ['(<Q>)(?:A比低|A下) (<YLMTEFO>{1,4})', 'A比 \2Y低 \1']
  - ['(A比 <YLMF>*)(?:<TE>|O正常 )', '\1']
  - ['A比 ((?:<YLMF>)*?)L([^ ]+) ', 'A比 \1Y\2 ']
  - ['A比高 D轻微 ', '']
  - ['(A比[高低] |A[上下] )O正常 ', '\1']
  - ['A上 (?=<Z>)', 'S过高 ']
  - ['A下 (?=<Z>)', 'S过低 ']
  - ['A比高 ', 'S高于 ']
  - ['A比低 ', 'S低于 ']
  - ['A[上下] ', 'P在 ']
  - ['P从 (<Q>)P到 (<Q>)', 'Y原来 \1Y现在 \2']
  - ['P从 (<Q>)', 'Z, Y原来 \1']

  # A measure goes before its figure: 18 cm of settlement, 1.2 m deep, 80% of the gel
  - ['(?:S缺失 )?(<Q>)P的 T截面 (?:S(?:缺失|破损|损伤|断裂) |A失 )?', 'F截面损失 \1']
  - ['({length})(?:S过高|A高) ', 'F全高 \1']
  - ['(?<![高度] )(Q[^ ]*\dm )(?=<M>*E[^ ]*[杆塔] )', 'M全高 \1']
  - ['(?<=M全高 )Q', 'M']
  - ['(<Q>)(?:P在 )?A([深宽长]) ', 'Y\2 \1']
  - ['(<Q>)P的 (Y[^ ]*值 |Y周长 )', '\2\1']
  - ['Q([^ ]+ )P的 (?={noun})', 'H\1']
  - ['(<Z>|<PJ>)(Q[^ ]*[^ 滴片股次处] )(?:P的 )?(<F>|T(?:[^ ]*电[阻流]|埋深) )(?!<P>?Q)', '\1\3\2']
  - ['(Q[^ ]*[^ 滴片股次处] )(?:P的 )?(S(?:沉降|变色|倾斜|下移) |C截面损失 |F截面损失 )(?!<P>?Q)', '\2\1']
  - ['A升 (?=<P>?Q)', 'S升高 ']
  - ['A停 (?=<P>?Q)', 'S下降 ']
  - ['<P>(?=[QN])', '']

  # Words with two meanings
  - ['A轻 (?=<M>?<SC>|Y油迹 )|(?<=Z )A轻 (?=Z)|(?<=[蚀损纹秽度] )A轻 ', 'D轻微 ']
  - ['A轻 ', 'T灯 ']
  - ['(<TE>)A停 (?=<ZJ>)', '\1S故障 ']
  - ['(<TE>)A失 (?=<ZJP>)', '\1S缺失 ']
  - ['A[停失升] ', '']
  - ['A热点 (?!{rest}[QN])', 'S发热 ']
  - ['A热点 ', 'F热点 ']
  - ['A油 (?=<D>?S(?:过低|过高|下降) )', 'T油位 ']
  - ['(S过低 )A油 ', 'T油位 \1']
  - ['A油 (?=P在 |P从 |<Z>)', 'S油迹 ']
  - ['A油 ', 'M油 ']
  - ['A水 (?=<P>|Y深 |<Z>|T内部 )', 'S有水 ']
  - ['(S有水 )T内部 (?=<MVTE>)', '\1P在 ']
  - ['T内部 (?={noun})(?!<TE>*<S>)', 'P在 ']
  - ['(?<=[SC])([^ ]+ )T内部 (?={noun})', '\1P在 M内部 ']
  - ['(E保护装置 {rest})S操作不正确 ', '\1S误动 ']
  - ['(T[^ ]*指示[^ ]* {rest})(?:S断开 <ZJPYTE>{1,6}Y合位 |Y合位 <ZJPYTE>{1,6}S断开 )', '\1S指示不正确 ']
  - ['(E[^ ]*(?:隔离|接地)开关 )T叶片 ', '\1T触头 ']
  - ['(<Q>)Y深 ', 'Y深 \1']
  - ['T杆顶 (?=<MT>?E[^ ]*(?:开关|器) )', 'M柱上 ']
  - ['M柱上 E(真空|sf6)断路器 ', 'E柱上\1开关 ']
  - ['(S(?:异物|鸟巢) )S(?:卡涩|扭绞|脱落) (?=<P>)', '\1']
  - ['([ET][^ ]*电池[^ ]* {rest})A板 ', '\1T极板 ']
  - ['A板 (?={rest}[ET][^ ]*电池)', 'T极板 ']
  - ['A板 ', 'T标识 ']
  - ['(T油位 {rest}(?:Z, |J和 ))(?=Y(?:高于上限|低于下限|不可见) )', '\1T油位 ']
  - ['A声 (?=<O><ZJ>)|(?<=O正常 )A声 ', 'Y声音 ']
  - ['A声 ', 'S异响 ']
  - ['A漆 (?=<O><ZJ>)', '']
  - ['A漆 ', 'S漆层破损 ']
  - ['A全不 (?=<Z>)', 'Y都不是 ']
  - ['A全不 ({noun}(?:<P>{noun})?)<YOS>', '\1S全停 ']
  - ['D完全 (?:P的 )?({noun}(?:<P>{noun})?)S停转 ', '\1S全停 ']
  - ['(?<![^ ])(Z[^ ]* )((?:[^Z ][^ ]* ){0,12}?)(?:A疑 |Y不知道 (?=[^ZY]))(?={rest}(?:<OG>|D轻微 |C[未不]))', '\1Y是否 \2']
  - ['A疑 ', '']
  - ['(<T>S脱落 )(?=<MV>*<TE>)', '\1P从 ']
  - ['S受潮 (?={rest}Q[^ ]+(?:ppm|l/l) )', 'T微水 ']
  - ['(S[^ ]+ )(W[^ ]+ )(?=<Z>)', '\1Z, \2']
  - ['<X>+(?=E线路 |L变电站 )', 'M某某 ']
  - ['A([^ ]*) ', 'Y\1 ']

  # Lists: "and" joins two things or two symptoms, and otherwise starts a clause
  - ['(G未见 <D>?<S>(?:J或 <S>)*)Z, (?=<S>(?:Z, <S>)*(?:Z, )?J或 <S>)', '\1J或 ']
  - ['(G未见 <D>?<S>(?:J或 <S>)*)Z, (?=J或 <S>)', '\1']
  - ['(<Z><MVLXTEHP>{0,12}<TEL>)J[和或] (?=<MVLTE>)', '\1M和 ']
  - ['(<TEL>)J[和或] (?={noun}(?:<P>{noun})?<Z>)', '\1M和 ']
  - ['(<T>{state})J和 (?={state}<PMTE>)', '\1Z, ']
  - ['(<S>)J和 (?=<D>?<S>)', '\1J且 ']
  - ['J[和带] ', 'Z, ']
  - ['J但 ', 'Z, Y但 ']

  # The whole before its part, and the thing before what is said of it
  - ['(?<![^ ])({noun})<P>({noun})', '\2\1']
  - ['(S过[低高] )(<M>?<T>{1,2})(?=<SC>)', '\2\1']
  - ['(<ZPJYHW>)(?!G)({state})({noun})', '\1\3\2']
  - ['(<ZPJYHWTELVM>)({state})({noun})(?=<ZPQY>)', '\1\3\2']
  - ['({noun})?({predicate})<P>({asset})', '\3\1\2']
  - ['({predicate})<P>({noun})', '\2\1']
  - ['(<H>)(<MVLXTE>{0,8}<TE>)', '\2\1']
  - ['<P>', '']
  - ['(<Z>(?:<MVLXY>|E[^ ]*线路 )*E[^ ]*[杆塔] <D>?)S(?:脱落|下降|坍塌) (?!<MTE>)', '\1S倒杆 ']

  # A negation ends at its own symptom: "tripped without warning", "has not stopped leaking"
  - ['(?:<G>S停转 |S停不下来 )(?=<DMT>*<S>)', 'D连续 ']
  - ['(<G><DMT>*S(?!异常|过[高低])[^ ]+ )(?=<D>*S(?!报警|闭锁|动作|油迹|异响))', '\1Y且 ']

  # "No sign on the pole" is a defect, and so may an unknown word before a thing be
  - ['G未见 (<MVLTE>{0,8}<T>)(?=<Z>)', '\1S缺失 ']
  - ['(<X>+)(<MVLTEH>{0,8}<TE>)(?=<YQLH>*<Z>)', '\2\1']

  # Answers and corrections
  - ['(?<=Z )G未见 Z, (?:G[^ ]+ )?(?=<Z>)', 'Y否 ']
  - ['(?<=Z )G未见 Z, (?={rest}(?:G|C[未不]))', '']
  - ['(Y更正 )(?![Z])', '\1Z, ']
  - ['(?<=Z )G未见 (?=Z, )', 'Y不对 ']
  - ['(?<=Z )<G>(?=<Z>+$)', 'Y否 ']
  - ['(Z[^ ]* )G未 ({noun})(?=<Z>)', '\1Y更正 Z, G不是 \2']
  - ['(<Z>)Z, ', '\1']
  - ['Z, (?=<Z>)', '']
  - ['Z[^ ]* (?=Z $)', '']
