"""Names why a model gave no usable reply. A provider's message may quote the key, so none is passed on."""


class Failure(Exception):
    """The message completes "The language model ...".

    A `lasting` failure will recur until someone acts, and a `passing` one is worth a retry.
    """

    def __init__(self, cause: str, lasting: bool = False, passing: bool = False) -> None:
        super().__init__(cause)
        self.lasting, self.passing = lasting, passing


def timed_out(seconds: float) -> Failure:
    return Failure(f"timed out after {seconds:g} s (RULEQA_LLM_TIMEOUT sets the limit)")


def malformed(how: str) -> Failure:
    return Failure(f"sent a malformed reply ({how})")


def failure_of(error: BaseException, timeout: float) -> Failure:
    """Each provider has its own exceptions, so they are told apart by status and by name."""
    if isinstance(error, Failure):
        return error
    causes = _causes(error)
    statuses = (getattr(cause, "status_code", None) for cause in causes)
    if status := next((status for status in statuses if isinstance(status, int) and status >= 400), None):
        return _from_status(status)
    names = " ".join(kind.__name__ for cause in causes for kind in type(cause).__mro__)
    if "Timeout" in names:
        return timed_out(timeout)
    if "ConnectionRefused" in names:
        return Failure(
            "could not be reached (connection refused): see that its server is running", lasting=True
        )
    if "Connect" in names or "Protocol" in names:
        return Failure("could not be reached (the connection failed)", lasting=True)
    if isinstance(error, LookupError | TypeError | AttributeError | ValueError):
        return malformed("not a chat completion")
    return Failure(f"failed ({type(error).__name__})")


def _from_status(status: int) -> Failure:
    if status in (401, 403):
        return Failure(f"refused the API key (HTTP {status})", lasting=True)
    if status == 404:
        return Failure("was not found (HTTP 404): check its name and the server's address", lasting=True)
    if status == 429:
        return Failure("hit a rate limit or quota (HTTP 429)", passing=True)
    if status >= 500:
        return Failure(f"had a server error (HTTP {status})", passing=True)
    return Failure(f"rejected the request (HTTP {status})")


def _causes(error: BaseException) -> list[BaseException]:
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    return causes
