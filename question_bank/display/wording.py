"""Numbers and times as a student reads them."""

from datetime import datetime, timedelta


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def counted(value: float, noun: str) -> str:
    return f"{number(value)} {noun}{'' if value == 1 else 's'}"


def clock(span: timedelta) -> str:
    """As 19:05 or 1:59:05, without a sign."""
    minutes, seconds = divmod(round(abs(span.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def when(moment: datetime, now: datetime) -> str:
    """How far off a review is."""
    if moment <= now:
        return "now"
    if moment - now <= timedelta(hours=1):
        return f"in {counted(max(1, round((moment - now).total_seconds() / 60)), 'minute')}"
    days = (moment.astimezone().date() - now.astimezone().date()).days
    return {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")


def percent(share: float) -> str:
    return f"{share:.0%}"


def day(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%b, %H:%M}"
