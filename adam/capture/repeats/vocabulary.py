"""The words that say little about what a person wants."""

COMMON = frozenset(
    """a about after again all also always am an and any are arent as at be because been before being
    both but by can could did cant didnt do does doesnt doing done dont each else even ever for from
    get go going got had has have he her here him his how i if in instead into is id im ive isnt it
    its just let lets like make may me might more most much must my need needs never no nope not now
    of off ok okay on one only or other our out over please really same see shall she should so some
    still such sure than thank thanks that thats the their them then there these they thing things
    think this those to too up us use used using very want was way we well were what when where which
    while who why will with without wont would yeah yes yet you your youre
    al como con de del el en es esta este esto favor la las lo los nunca para pero por que se si
    siempre sin su un una usa ya
    aber auch auf bitte das dem den der die du ein eine einen für ich im immer ist mit nein nicht nie
    noch oder sie und von wir zu
    бы во всегда вы да для если же за из или как мне мы на не нет никогда но от по пожалуйста так то
    ты что это""".split()
)
# What moves work along and teaches nothing.
ROUTINE = """
    yes yep yup yea continue proceed resume ahead next retry try commit commits push pull merge pr
    create open make changes change everything good great fine cool nice perfect looks sounds lgtm
    works pls plz thx hi hello hey test run fix check wait stop keep finish start status left option
    agree approved correct right alright image exit sorry
    sí continúa sigue adelante gracias vale ja weiter mach danke продолжай давай спасибо хорошо коммит
    继续 好的 可以 提交 谢谢 推送 コミット プッシュ 続行 作成 了解"""
# What comes up in any request, and so says little of its subject.
EVERYDAY = f"""{ROUTINE}
    add comment update remove delete write read look see show tell give explain help review find implement
    file files code issue error bug problem branch new current latest last first line function method
    project repo work take know"""
# What is said between tasks, in every session, and asks for nothing that could be kept.
SMALL_TALK = """
    sense whats hows wheres idea thought mean understand understood guess maybe actually anything something
    nothing missing done ready finished happening wrong best move way step follow recommend recommendation
    suggest suggestion plan approach apply awesome excellent love morning today later back seems question
    makes worth better main master origin remote upstream against stage staged draft prs"""
NEGATIONS = frozenset(
    "never not dont doesnt shouldnt avoid stop without no nunca nie nicht не никогда".split()
)
UNSPACED_NEGATIONS = ("不要", "别", "禁止", "ない")
